// A file of weights, ours or PyTorch's, as a run needs it.
import type { Tensor } from "../../engine/types.ts";
import { FormatError } from "../error.ts";
import { readJson } from "../json.ts";
import { quote } from "../table/notices.ts";
import { readMetadata, readSafetensors } from "./safetensors.ts";

/** Only our own files say which `network` they fit, and how its inputs were prepared. Neither is validated here. */
export type Weights = { tensors: Tensor[]; name?: string; network?: unknown; preparation?: string };

export const PREPARED_DIFFERENTLY =
  "They were trained on other data or another split, so they may score differently here.";

export function readWeights(bytes: Uint8Array): Weights {
  const tensors = numbered(readSafetensors(bytes));
  const { name, network, preparation } = readMetadata(bytes);
  // Others write metadata too, and "network" is a likely key.
  const isOurs = network?.startsWith("{") && preparation?.startsWith('{"version":');
  return { tensors, name, ...(network && isOurs && { network: readJson(network), preparation }) };
}

/**
 * Under the names of a bare nn.Sequential. A module that holds one puts its own names first, as in "net.0.weight", and
 * so do DataParallel and torch.compile. A lone nn.Linear has no number at all.
 */
function numbered(tensors: Tensor[]): Tensor[] {
  const first = tensors[0]?.name ?? "";
  const wrapper = /^(?:[a-z_]\w*\.){0,8}/i.exec(first)?.[0] ?? "";
  const isNumbered = ({ name }: Tensor) =>
    name.startsWith(wrapper) && /^(\d+\.|weight$|bias$)/.test(name.slice(wrapper.length));
  const named = tensors.find((tensor) => !isNumbered(tensor));
  if (named) {
    throw new FormatError(
      `Its layers have names, as in ${quote(named.name)}, and safetensors does not record their order. Save the state_dict() of an nn.Sequential of the layers and their activations.`,
    );
  }
  return tensors.map(({ name, ...rest }) => ({ ...rest, name: name.slice(wrapper.length).replace(/^(?=\D)/, "0.") }));
}
