// The network as Python, to read, copy or run.

import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import { catalogue } from "../../engine/types.ts";
import { pythonCode, type Style } from "../../formats/export/python.ts";
import { modelOf } from "../../formats/export/recipe.ts";
import { exportPython } from "../../state/files/exporting.ts";
import { usePlayground } from "../context.ts";
import { CopyButton } from "../controls/copy.tsx";
import { Segmented } from "../controls/segmented.tsx";
import { usePreparation } from "../live.ts";
import { SaveButton } from "./buttons.tsx";
import "./export.css";

const STYLES: { value: Style; label: string }[] = [
  { value: "sequential", label: "nn.Sequential" },
  { value: "module", label: "nn.Module" },
  { value: "numpy", label: "NumPy" },
];

const TOKEN =
  /("""[\s\S]*?"""|#.*|"(?:\\.|[^"\\])*"|\b(?:class|def|return|import|from|as|for|in|if|else|with|break)\b)/;

function highlighted(code: string) {
  const kindOf = (token: string) => (/^("""|#)/.test(token) ? "remark" : token.startsWith('"') ? "text" : "keyword");
  return code.split(TOKEN).map((token, index) =>
    index % 2 === 0 ? (
      token
    ) : (
      <span key={index} class={kindOf(token)}>
        {token}
      </span>
    ),
  );
}

export function Code({ run }: { run: Run }) {
  const { session } = usePlayground();
  const [style, setStyle] = useState<Style>("sequential");
  const preparation = usePreparation(run);
  const code = preparation ? pythonCode(modelOf(run, preparation, catalogue.activations), style) : "";

  return (
    <div class="export-code">
      <header>
        <Segmented label="Style of code" value={style} choices={STYLES} onChange={setStyle} />
        <CopyButton text={code} label="Copy code" />
        <SaveButton kind="solid" make={() => exportPython(session, run, style)}>
          <Download /> Download
        </SaveButton>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <pre tabIndex={0}>{highlighted(code)}</pre>
      <p>The download holds this code, the weights, and your training and validation rows. It runs as it is.</p>
    </div>
  );
}
