// An ONNX graph, and its bytes. The field numbers are those of onnx.proto, in github.com/onnx/onnx.
import { PbfWriter } from "pbf";

/** Opset 19 is the first whose Equal compares strings. ONNX Runtime has run it since 1.16. */
const VERSIONS = { format: 9, opset: 19 };

export const TYPES = { float: 1, uint8: 2, int64: 7, string: 8, double: 11 };
type Type = keyof typeof TYPES;
type Values = Float32Array | Float64Array | BigInt64Array | string[];
type Attributes = Record<string, number | { float: number }>;

/** A protocol buffer's fields, by number. A number is an integer, and a list of fields is a message within. */
type Field = [number, number | string | Uint8Array | { float: number } | Field[]];

function write(fields: Field[], writer: PbfWriter): void {
  for (const [tag, value] of fields) {
    if (typeof value === "number") writer.writeVarintField(tag, value);
    else if (typeof value === "string") writer.writeStringField(tag, value);
    else if (value instanceof Uint8Array) writer.writeBytesField(tag, value);
    else if (Array.isArray(value)) writer.writeMessage(tag, write, value);
    else writer.writeFloatField(tag, value.float);
  }
}

const each = (tag: number, values: Field[1][]): Field[] => values.map((value) => [tag, value]);

/** A message whose fields are given by number. A list of messages or values is written with each(). */
const message = (fields: Record<number, Field[1]>, ...repeated: Field[][]): Field[] => [
  ...Object.entries(fields).map(([tag, value]): Field => [Number(tag), value]),
  ...repeated.flat(),
];

/** Every value has a row for each example, and then `width` columns if that is given. */
function valueInfo(name: string, type: Type, width: number | undefined): Field[] {
  const shape = each(1, [message({ 2: "rows" }), ...(width === undefined ? [] : [message({ 1: width })])]);
  return message({ 1: name, 2: message({ 1: message({ 1: TYPES[type], 2: shape }) }) });
}

/** Its methods answer with the name of the value that they add. */
export class Graph {
  readonly #fields: Field[] = [[2, "network"]];

  input(name: string, type: Type, width: number): string {
    this.#fields.push([11, valueInfo(name, type, width)]);
    return name;
  }

  output(name: string, value: string, type: Type, width?: number): void {
    this.node("Identity", [value], {}, name);
    this.#fields.push([12, valueInfo(name, type, width)]);
  }

  constant(values: Values, shape = [values.length], name = `constant_${this.#fields.length}`): string {
    const type = Array.isArray(values)
      ? "string"
      : values instanceof Float32Array
        ? "float"
        : values instanceof Float64Array
          ? "double"
          : "int64";
    const data = Array.isArray(values)
      ? each(6, values)
      : each(9, [new Uint8Array(values.buffer, values.byteOffset, values.byteLength)]);
    this.#fields.push([5, message({ 2: TYPES[type], 8: name }, each(1, shape), data)]);
    return name;
  }

  node(
    operator: string,
    inputs: string[],
    attributes: Attributes = {},
    name = `${operator}_${this.#fields.length}`,
  ): string {
    const settings = Object.entries(attributes).map(([key, value]) =>
      message(typeof value === "number" ? { 1: key, 3: value, 20: 2 } : { 1: key, 2: value, 20: 1 }),
    );
    this.#fields.push([1, message({ 2: name, 3: name, 4: operator }, each(1, inputs), each(5, settings))]);
    return name;
  }

  toModel(metadata: Record<string, string>): Uint8Array<ArrayBuffer> {
    const properties = Object.entries(metadata).map(([key, value]) => message({ 1: key, 2: value }));
    const model = { 1: VERSIONS.format, 2: "MLP Playground", 7: this.#fields, 8: message({ 2: VERSIONS.opset }) };
    const writer = new PbfWriter();
    write(message(model, each(14, properties)), writer);
    return writer.finish() as Uint8Array<ArrayBuffer>;
  }
}
