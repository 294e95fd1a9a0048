// <mlp-playground>: a frame of our site, made when it nears the viewport, and driven by messages.
import { ATTRIBUTES, type FrameMessage, HOSTED, type HostMessage } from "../formats/embed/messages.ts";
import type { MlpPlaygroundElement, Speed } from "./types.ts";

const NEAR = "400px";
const USUAL_HEIGHT = 500;
/** A frame that has loaded and not said hello by now is not going to. */
const SILENCE_MS = 15_000;
/** A change of these needs a new frame. */
const FRAME_ATTRIBUTES = ["site", "sandbox"];

/** The page's own rules for the element outrank those for :host, so a height given there holds. */
const styles = (height: number) => `
  :host { display: block; height: ${height}px; overflow: hidden; border: 1px solid #8885; border-radius: 12px; }
  :host([hidden]) { display: none; }
  iframe { display: block; width: 100%; height: 100%; border: 0; }`;

class MlpPlayground extends HTMLElement implements Omit<MlpPlaygroundElement, keyof EventTarget> {
  static observedAttributes = [...ATTRIBUTES, ...FRAME_ATTRIBUTES, "title"];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #sheet = new CSSStyleSheet();
  readonly #nearness = new IntersectionObserver((entries) => entries.some((it) => it.isIntersecting) && this.#load(), {
    rootMargin: NEAR,
  });
  #frame: HTMLIFrameElement | undefined;
  #listening = false;
  #attributesChanged = false;
  #commands: HostMessage[] = [];
  #silence: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    super();
    this.#sheet.replaceSync(styles(USUAL_HEIGHT));
    this.#root.adoptedStyleSheets = [this.#sheet];
  }

  get experiment(): string {
    return this.getAttribute("experiment") ?? "";
  }

  set experiment(value: string | object) {
    this.setAttribute("experiment", typeof value === "string" ? value : JSON.stringify(value));
  }

  get speed(): Speed {
    return (this.getAttribute("speed") ?? "watch") as Speed;
  }

  set speed(value: Speed) {
    this.setAttribute("speed", value);
  }

  get autoplay(): boolean {
    return this.hasAttribute("autoplay");
  }

  set autoplay(value: boolean) {
    this.toggleAttribute("autoplay", Boolean(value));
  }

  play(): void {
    this.#command({ subject: "mlp.play" });
  }

  pause(): void {
    this.#command({ subject: "mlp.pause" });
  }

  restart(): void {
    this.#command({ subject: "mlp.restart" });
  }

  connectedCallback(): void {
    // A property set before this script ran would hide its accessor.
    for (const name of ["experiment", "speed", "autoplay"] as const) {
      const early = Object.getOwnPropertyDescriptor(this, name);
      if (early && Reflect.deleteProperty(this, name)) Reflect.set(this, name, early.value);
    }
    this.#nearness.observe(this);
  }

  disconnectedCallback(): void {
    this.#commands = [];
    this.#unload();
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (!this.#frame || before === now) return;
    this.#frame.title = this.#title();
    if (FRAME_ATTRIBUTES.includes(name)) {
      this.#unload();
      this.#nearness.observe(this);
    } else if (name !== "title") {
      // Several changes in a row open the experiment once.
      this.#attributesChanged = true;
      queueMicrotask(() => this.#flush());
    }
  }

  #title(): string {
    return this.title || this.getAttribute("prompt") || "MLP Playground";
  }

  #load(): void {
    this.#nearness.disconnect();
    if (this.#frame || !this.isConnected) return;
    // An anchor resolves the address against the page, and gives one that is not valid no protocol.
    const address = document.createElement("a");
    address.href = this.getAttribute("site") ?? new URL("./", import.meta.url).href;
    if (!/^https?:$/.test(address.protocol)) {
      this.#emit("error", { message: "The site must be an http or https address." });
      return;
    }
    address.hash = HOSTED;

    const frame = Object.assign(document.createElement("iframe"), { title: this.#title() });
    const sandbox = this.getAttribute("sandbox");
    if (sandbox !== null) frame.setAttribute("sandbox", sandbox);
    frame.src = address.href;
    frame.addEventListener("load", () => {
      const message = `MLP Playground did not start at ${address.href.replace(HOSTED, "")}.`;
      if (!this.#listening) this.#silence = setTimeout(() => this.#emit("error", { message }), SILENCE_MS);
    });
    addEventListener("message", this.#receive);
    this.#frame = this.#root.appendChild(frame);
  }

  /** Removing the frame ends its workers and frees their memory. */
  #unload(): void {
    this.#nearness.disconnect();
    removeEventListener("message", this.#receive);
    clearTimeout(this.#silence);
    this.#frame?.remove();
    this.#frame = undefined;
    this.#listening = false;
  }

  readonly #receive = ({ source, data }: MessageEvent<FrameMessage | null>) => {
    if (source !== this.#frame?.contentWindow) return;
    if (data?.subject === "lti.frameResize") this.#sheet.replaceSync(styles(Number(data.height)));
    if (data?.subject === "mlp.event") this.#emit(data.type, data.detail);
    if (data?.subject === "mlp.hello") {
      clearTimeout(this.#silence);
      this.#listening = this.#attributesChanged = true;
      this.#flush();
    }
  };

  #command(message: HostMessage): void {
    this.#commands.push(message);
    this.#flush();
  }

  #flush(): void {
    if (!this.#listening) return;
    if (this.#attributesChanged) {
      const attributes = Object.fromEntries(ATTRIBUTES.map((name) => [name, this.getAttribute(name) ?? undefined]));
      this.#commands.unshift({ subject: "mlp.open", attributes });
    }
    this.#attributesChanged = false;
    for (const message of this.#commands.splice(0)) this.#frame?.contentWindow?.postMessage(message, "*");
  }

  #emit(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

// A page may include the script once for each embed, and from more than one address.
if (!customElements.get("mlp-playground")) customElements.define("mlp-playground", MlpPlayground);
