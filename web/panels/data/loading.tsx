import type { Loading } from "../../state/session/session.ts";

export function describeLoading({ label, bytes }: Loading): string {
  return bytes ? `${label} (${(bytes / 1e6).toFixed(1)} MB)` : label;
}

/** The share is in the bar alone, so that a screen reader is not told every percent. */
export function LoadingNotice(loading: Loading) {
  return (
    <div class="notice loading">
      <p>{describeLoading(loading)}</p>
      <progress aria-label={loading.label} value={loading.share} />
    </div>
  );
}
