// Keeps the site for use without a network. Each version has a cache of its own, which is filled at one stroke from
// files that match their digests. Pages are opened from the newest such cache only, so versions never mix.
import { filesOf, isBuiltin } from "../formats/datasets/builtin.ts";
import { MANIFEST, type Manifest, type SiteFile } from "./manifest.ts";

declare const self: ServiceWorkerGlobalScope;

/** A visit waits this long for an update. A slower one is there for the next visit. */
const UPDATE_WAIT_MS = 2000;
/** Tabs that are still open on an earlier version go on loading its files. */
const VERSIONS_KEPT = 3;

const { scope } = self.registration;
// Caches belong to the whole origin, which may hold other sites and other copies of this one.
const VERSION_PREFIX = `mlp-playground ${scope} version `;
const DATASETS = `mlp-playground ${scope} datasets`;

/** A large file outlives the version that fetched it for as long as its bytes stay the same. */
const keyOf = ({ name, integrity }: SiteFile) => `${scope}${name}?${encodeURIComponent(integrity)}`;

async function newestFirst(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(VERSION_PREFIX)).reverse();
}

/** Names in assets/ hold a hash of the content, so one from any version is the file that was asked for. */
async function kept(name: string): Promise<Response | undefined> {
  for (const cacheName of await newestFirst()) {
    const response = await caches.match(scope + name, { cacheName, ignoreVary: true });
    if (response) return response;
  }
  return undefined;
}

const keptManifest = async (): Promise<Manifest | undefined> => (await kept(MANIFEST))?.json();

async function storeVersion(manifest: Manifest): Promise<void> {
  const cacheName = VERSION_PREFIX + manifest.version;
  const requests = manifest.files
    .filter(({ large }) => !large)
    .map(({ name, integrity }) => new Request(scope + name, { integrity, cache: "no-cache" }));
  await caches.delete(cacheName); // so that a version brought back is again the newest
  try {
    const cache = await caches.open(cacheName);
    await cache.addAll(requests);
    await cache.put(scope + MANIFEST, new Response(JSON.stringify(manifest)));
  } catch (error) {
    await caches.delete(cacheName);
    throw error;
  }
}

async function forgetOldFiles({ files }: Manifest): Promise<void> {
  for (const name of (await newestFirst()).slice(VERSIONS_KEPT)) await caches.delete(name);
  const datasets = await caches.open(DATASETS);
  for (const { url } of await datasets.keys()) if (!files.map(keyOf).includes(url)) await datasets.delete(url);
}

async function takeHostsVersion(): Promise<void> {
  const manifest: Manifest = await (await fetch(scope + MANIFEST, { cache: "no-cache" })).json();
  if (manifest.version === (await keptManifest())?.version) return;
  await storeVersion(manifest).catch(async (error) => {
    if (error.name !== "QuotaExceededError") throw error;
    // Or a full disk would keep its visitor on an old version for good.
    for (const name of await newestFirst()) await caches.delete(name);
    await storeVersion(manifest);
  });
  await forgetOldFiles(manifest);
}

let updating: Promise<void> | undefined;

/** The browser's own update of a service worker can be put off for minutes, so the site's files do not wait for it. */
function update(): Promise<void> {
  updating ??= takeHostsVersion().finally(() => (updating = undefined));
  return updating;
}

async function page(name: string, event: FetchEvent): Promise<Response | undefined> {
  if (!(await kept(name))) return undefined;
  const updated = update().catch(() => "No network, or half an upload: the stored version serves.");
  event.waitUntil(updated);
  await Promise.race([updated, new Promise((resolve) => setTimeout(resolve, UPDATE_WAIT_MS))]);
  const response = await kept(name);
  // Some hosts redirect index.html to its folder, and a browser refuses to open a page that remembers a redirect.
  return response && new Response(response.body, response);
}

async function largeFile(name: string, event: ExtendableEvent): Promise<Response | undefined> {
  const file = (await keptManifest())?.files.find((it) => it.name === name && it.large);
  if (!file) return undefined;
  const datasets = await caches.open(DATASETS);
  const stored = await datasets.match(keyOf(file));
  if (stored) return stored;
  // The page gets its bytes as they come, to show progress. The copy that is kept must be whole and right.
  const response = await fetch(scope + name);
  const keep = async (copy: Response) => {
    const bytes = await copy.arrayBuffer();
    const digest = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
    if (file.integrity === `sha256-${digest}`) await datasets.put(keyOf(file), new Response(bytes, copy));
  };
  event.waitUntil(keep(response.clone()));
  return response;
}

/** Undefined for whatever else the folder holds, which is the host's own. */
async function answer(event: FetchEvent): Promise<Response | undefined> {
  const name = event.request.url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  return event.request.mode === "navigate" ? page(name, event) : ((await kept(name)) ?? largeFile(name, event));
}

self.addEventListener("install", (event) => event.waitUntil(update().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
// The page names each dataset that it opens.
self.addEventListener("message", (event) => {
  const names = isBuiltin(event.data) ? filesOf(event.data) : [];
  event.waitUntil(Promise.allSettled(names.map((name) => largeFile(`data/${name}`, event))));
});
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const stored = answer(event).catch(() => undefined);
  event.respondWith(stored.then((response) => response ?? fetch(request)));
});
