// Just enough of the WebDriver protocol to drive WebKitGTK, on a virtual screen.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { vi } from "vitest";
import { findProgram } from "../../scripts/programs.ts";
import type { Browser } from "./drivers.ts";

const ENTER = "\uE007";

export const hasWebKit = Boolean(findProgram("WebKitWebDriver") && findProgram("xvfb-run"));

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function launchWebKit(size: { width: number; height: number }): Promise<Browser> {
  if (!hasWebKit) throw new Error("No WebKit found. On Debian: apt install webkit2gtk-driver xvfb xauth");
  const port = await freePort();
  // A process group of its own, so that the screen, the driver and the browser can be ended together.
  const group = spawn(
    "xvfb-run",
    ["--auto-servernum", "--server-args=-screen 0 1600x1000x24", "WebKitWebDriver", `--port=${port}`],
    {
      detached: true,
      stdio: "ignore",
      // The screen has no GPU. Mesa's stand-in for one crashes now and then under WebKit's painting and compositing
      // threads, so neither may use it.
      env: { ...process.env, WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1", WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
    },
  );

  async function command(path, body?) {
    const response = await fetch(
      `http://127.0.0.1:${port}${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  try {
    await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/status`), { timeout: 30_000 });
    const { sessionId } = await command("/session", {
      capabilities: { alwaysMatch: { timeouts: { script: 120_000 } } },
    });
    const ask = (path, body?) => command(`/session/${sessionId}/${path}`, body);
    const act = (type, actions) => ask("actions", { actions: [{ id: type, type, actions }] });
    await ask("window/rect", size);
    return {
      goto: (url) => ask("url", { url }),
      evaluate: (expression) => ask("execute/sync", { script: `return ${expression}`, args: [] }),
      click: (x, y) =>
        act("pointer", [
          { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
          { type: "pointerDown", button: 0 },
          { type: "pointerUp", button: 0 },
        ]),
      type: (text) =>
        act(
          "key",
          [...text.replaceAll("\n", ENTER)].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))),
        ),
      screenshot: () => ask("screenshot"),
      close: async () => process.kill(-group.pid),
    };
  } catch (error) {
    process.kill(-group.pid);
    throw error;
  }
}
