// The embed in each form that a host takes, ready to copy.

import { Download, Maximize } from "lucide-preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { type Embed, SNIPPETS } from "../../formats/embed/snippets.ts";
import { CopyButton } from "../controls/copy.tsx";
import { Segmented } from "../controls/segmented.tsx";
import { download } from "../export/buttons.tsx";

const QR = "QR code";
type Form = keyof typeof SNIPPETS | typeof QR;
const [FIRST, ...OTHERS] = Object.keys(SNIPPETS) as Form[];
const FORMS = [FIRST as Form, QR, ...OTHERS].map((value) => ({ value: value as Form, label: value }));

/** The bytes that the largest QR code holds, at the lowest error correction. */
const LONGEST_IN_QR = 2953;
/** Scanners want this many light modules around a code. */
const QUIET_ZONE = 4;

function QrCode({ address, title }: Embed) {
  const [figure, picture] = [useRef<HTMLElement>(null), useRef<SVGSVGElement>(null)];
  const { data, size } = useMemo(() => encode(address, { border: QUIET_ZONE }), [address]);
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const save = () =>
    picture.current && download(new File([new XMLSerializer().serializeToString(picture.current)], "qr-code.svg"));
  return (
    <div class="builder-qr">
      <figure ref={figure}>
        <svg
          ref={picture}
          role="img"
          aria-label="QR code of the link"
          viewBox={`0 0 ${size} ${size}`}
          shape-rendering="crispEdges"
        >
          <rect width={size} height={size} fill="#fff" />
          <path d={path} />
        </svg>
        <figcaption>{title}</figcaption>
      </figure>
      {document.fullscreenEnabled && (
        <button type="button" class="button solid" onClick={() => figure.current?.requestFullscreen()}>
          <Maximize /> Fill the screen
        </button>
      )}
      <button type="button" class="button outlined" onClick={save}>
        <Download /> Download
      </button>
    </div>
  );
}

function Text({ text }: { text: string }) {
  return (
    <div class="builder-text">
      <textarea
        readOnly
        aria-label="Snippet"
        spellcheck={false}
        value={text}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <CopyButton text={text} label="Copy" kind="solid" />
    </div>
  );
}

export function Snippets({ embed, first }: { embed: Embed; first: Form }) {
  const [form, setForm] = useState(first);
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(embed.address).hostname);
  const fits = embed.address.length <= LONGEST_IN_QR;
  const qrHint = fits ? "For the lecture hall: phones open the link." : "This link is too long for a QR code.";
  return (
    <section class="builder-snippets" aria-label="Copy">
      <Segmented label="Form" value={form} choices={FORMS} onChange={setForm} />
      {form === QR ? fits && <QrCode {...embed} /> : <Text text={SNIPPETS[form].write(embed)} />}
      <p>
        {form === QR ? qrHint : SNIPPETS[form].hint}{" "}
        {local && <strong>It works only on this computer until you build it on your published site.</strong>}
      </p>
    </section>
  );
}
