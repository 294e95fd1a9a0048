import { site } from "../../state/site.ts";

export function CreditsLink() {
  return (
    <p class="credit">
      <a href={site.oneFile?.credits ?? "credits.html"} target="_blank" rel="noopener">
        Credits and licences
      </a>
    </p>
  );
}
