import type { InputHTMLAttributes } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { parseNumber } from "../../plots/format.ts";
import { usePlayground } from "../context.ts";
import type { Gate } from "./gate.ts";

type TextProps = Pick<InputHTMLAttributes, "id" | "class" | "aria-label" | "onFocus" | "placeholder"> &
  Partial<Gate> & {
    text: string;
    /** Answers false if the text cannot be read, which leaves it there to be corrected. */
    onCommit(text: string): boolean;
  };

/** Shows a live value until someone types, and hands over what they typed on Enter or on leaving. */
export function TextInput({ text, onCommit, ...attributes }: TextProps) {
  const [typed, setTyped] = useState<{ text: string; invalid?: boolean }>();
  const shown = typed?.text ?? text;
  const input = useRef<HTMLInputElement>(null);
  // Setting a value drops the selection. Selecting it again lets typing replace a number that keeps changing.
  useLayoutEffect(() => {
    if (text && !typed && input.current === document.activeElement) input.current?.select();
  }, [text, typed]);
  const commit = () => typed && setTyped(onCommit(typed.text) ? undefined : { ...typed, invalid: true });
  return (
    <input
      {...attributes}
      ref={input}
      type="text"
      autocomplete="off"
      spellcheck={false}
      style={{ "--length": shown.length }}
      value={shown}
      aria-invalid={typed?.invalid}
      onInput={({ currentTarget }) => setTyped({ text: currentTarget.value })}
      onBlur={() => {
        commit();
        setTyped(undefined);
      }}
      onKeyDown={({ key }) => {
        if (key === "Enter") commit();
        if (key === "Escape") setTyped(undefined);
      }}
    />
  );
}

export function NumberInput({ onChange, ...rest }: Omit<TextProps, "onCommit"> & { onChange(value: number): void }) {
  const commit = (text: string) => {
    const value = parseNumber(text);
    if (value !== undefined) onChange(value);
    return value !== undefined;
  };
  return <TextInput class="number" {...rest} onCommit={commit} />;
}

type SliderProps = {
  label: string;
  valueText: string;
  min: number;
  max: number;
  step: number;
  value: number;
  disabled?: boolean;
  onInput(value: number): void;
};

/** A whole drag is one undo entry. */
export function Slider({ label, valueText, onInput, ...range }: SliderProps) {
  const { editor } = usePlayground();
  const beginDrag = () => {
    editor.beginDrag();
    const dragging = new AbortController();
    const endDrag = () => {
      dragging.abort();
      editor.endDrag();
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, endDrag, { signal: dragging.signal });
  };
  return (
    <input
      type="range"
      aria-label={label}
      aria-valuetext={valueText}
      {...range}
      onPointerDown={beginDrag}
      onInput={({ currentTarget }) => onInput(currentTarget.valueAsNumber)}
    />
  );
}
