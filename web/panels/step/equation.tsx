// An equation with real numbers, each captioned with its name.
import type { ComponentChildren } from "preact";
import { same } from "../../state/editing/changes.ts";
import type { Selection } from "../../state/view.ts";
import { usePlayground } from "../context.ts";
import {
  bracketed,
  type Combination,
  digitsOf,
  type Expression,
  type Line,
  type Name,
  nameText,
  type Quantity,
  textOf,
} from "./arithmetic/expression.ts";

/** Left alone, a single letter becomes a mathematical italic, which the page's typeface lacks. CSS slants it instead. */
export const Variable = ({ children }: { children: ComponentChildren }) => <mi mathvariant="normal">{children}</mi>;

function Letter({ name: { letter, index, layer } }: { name: Name }) {
  return (
    <msubsup>
      <Variable>{letter}</Variable>
      <mn>{index}</mn>
      <mn>{layer !== undefined && `(${layer})`}</mn>
    </msubsup>
  );
}

/** A gradient is a fraction where it is `tall`, and otherwise written on one line. */
export function Sign({ name, tall = false }: { name: Name; tall?: boolean }) {
  const letter = <Letter name={name} />;
  const partial = (of: ComponentChildren) => (
    <mrow>
      <mtext>∂</mtext>
      {of}
    </mrow>
  );
  const [top, bottom] = [partial(<Variable>L</Variable>), partial(letter)];
  if (!name.gradient) return <math>{letter}</math>;
  return (
    <math class="gradient">
      {tall ? (
        <mfrac displaystyle>
          {top}
          {bottom}
        </mfrac>
      ) : (
        <mrow>
          {top}
          <mtext>/</mtext>
          {bottom}
        </mrow>
      )}
    </math>
  );
}

function Figure({ quantity, brackets }: { quantity: Quantity; brackets: boolean }) {
  const { name, note } = quantity;
  return (
    <span class={name?.gradient || quantity.gradient ? "figure gradient" : "figure"}>
      <span>{brackets ? `(${digitsOf(quantity)})` : digitsOf(quantity)}</span>
      {(name || note) && (
        <small>
          {note} {name && <Sign name={name} />}
        </small>
      )}
    </span>
  );
}

/** Pointing at a term, a wire or a matrix cell lights all three. */
export function useWire(wire: Selection) {
  const { view, walk } = usePlayground();
  const point = (to: Selection | undefined) => () => {
    view.hover.value = to;
  };
  return {
    lit: same(wire, view.hover.value ?? view.selection.value),
    handlers: {
      onPointerEnter: point(wire),
      onPointerLeave: point(undefined),
      onClick() {
        view.hover.value = undefined;
        view.select(wire);
        walk.visit(wire.stage);
      },
    },
  };
}

function Wired({ wire, children }: { wire: Selection; children: ComponentChildren }) {
  const { lit, handlers } = useWire(wire);
  return (
    <button type="button" class={lit ? "wired lit" : "wired"} {...handlers}>
      {children}
    </button>
  );
}

function Parts({ of, follows }: { of: Combination; follows: boolean }) {
  const parts = of.parts.map((part, index) => {
    const written = (
      <Written expression={part} brackets={bracketed(of, index, follows)} follows={follows || index > 0} />
    );
    if (index === 0) return written;
    if (of.operator === "^") return <sup key={index}>{textOf(part)}</sup>;
    return [<i key={index}>{of.operator}</i>, written];
  });
  const simple = of.operator === "×" && of.parts.every((part) => "value" in part);
  if (!of.wire) return simple ? <span class="product">{parts}</span> : parts;
  return <Wired wire={of.wire}>{parts}</Wired>;
}

type WrittenProps = { expression: Expression; brackets?: boolean; follows?: boolean };

function Written({ expression, brackets = false, follows = false }: WrittenProps) {
  if ("value" in expression) return <Figure quantity={expression} brackets={brackets} />;
  const around = (opening: string, inner: ComponentChildren) => (
    <>
      <span>{opening}(</span>
      {inner}
      <span>)</span>
    </>
  );
  const bare =
    "call" in expression ? (
      around(expression.call, <Written expression={expression.of} />)
    ) : (
      <Parts of={expression} follows={follows && !brackets} />
    );
  return brackets ? around("", bare) : bare;
}

/** `children` take the place of the result. */
export function Equation({ line, children }: { line: Line; children?: ComponentChildren }) {
  const { title, name, expression } = line;
  return (
    <li class="equation" aria-label={`${title}: ${nameText(name)}`}>
      <span class="purpose">{title}</span>
      <span class="subject">
        <Sign name={name} tall />
      </span>
      <span class="arithmetic">
        <i>=</i>
        <Written expression={expression} />
        <span class="outcome">
          <i>=</i>
          {children ?? <b class={name.gradient ? "gradient" : ""}>{digitsOf(line)}</b>}
        </span>
      </span>
    </li>
  );
}
