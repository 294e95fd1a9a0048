// Checks that includes and imports point one way, as docs/architecture.md lays out.
import { posix } from "node:path";
import { type ESTree, parseSync, Visitor } from "vite";

/** A folder may use itself and the folders in later ranks of its chain, but not its neighbours in a rank. */
const chains = [
  ["bindings", "analysis", "training", "experiment", "nn optim data", "kernels", "core"].map(foldersIn("cpp")),
  ["app embed", "lessons", "panels", "plots state", "engine formats"].map(foldersIn("web")),
  ["cli offline", "engine formats"].map(foldersIn("web")),
];

/** What only one folder may use. */
const confined = [
  { pattern: /^(xsimd\/|wasm_simd128\.h)/, owner: "cpp/kernels" },
  { pattern: /^nlohmann\//, owner: "cpp/experiment" },
  { pattern: /^emscripten[/.]/, owner: "cpp/bindings" },
  { pattern: /^build\/wasm\//, owner: "web/engine" },
];

/** `target` is a path from the top of the repository, or else a library's own name. */
type Dependency = { target: string; library: boolean; typeOnly?: boolean };

function foldersIn(root: string): (rank: string) => string[] {
  return (rank) => rank.split(" ").map((name) => `${root}/${name}`);
}

const folderOf = (path: string) => path.split("/", 2).join("/");
const isKnown = (folder: string) => chains.flat(2).includes(folder);

function mayUse(user: string, used: string): boolean {
  const inOrder = (chain: string[][]) => {
    const rankOf = (folder: string) => chain.findIndex((rank) => rank.includes(folder));
    return rankOf(user) >= 0 && rankOf(user) < rankOf(used);
  };
  return user === used || chains.some(inOrder);
}

function includes(path: string, source: string): Dependency[] {
  return [...source.matchAll(/^\s*#\s*include\s*["<](.+?)[">]/gm)].map(([, name = ""]) => {
    if (name.startsWith(".")) return { target: posix.join(path, "..", name), library: false };
    const target = posix.join("cpp", name);
    return isKnown(folderOf(target)) ? { target, library: false } : { target: name, library: true };
  });
}

function imports(path: string, source: string): Dependency[] {
  const found: Dependency[] = [];
  const add = (node: ESTree.Expression | null, typeOnly = false) => {
    if (node?.type !== "Literal" || typeof node.value !== "string") return;
    const library = !node.value.startsWith(".") || node.value.endsWith("/package.json");
    found.push({ target: library ? node.value : posix.join(path, "..", node.value), library, typeOnly });
  };
  new Visitor({
    ImportDeclaration: (node) => add(node.source, node.importKind === "type"),
    ExportNamedDeclaration: (node) => add(node.source, node.exportKind === "type"),
    ExportAllDeclaration: (node) => add(node.source, node.exportKind === "type"),
    TSImportType: (node) => add(node.source, true),
    ImportExpression: (node) => add(node.source),
  }).visit(parseSync(path, source).program);
  return found;
}

/** One message for each dependency of the file at `path` that breaks the rules. */
export function wrongDependencies(path: string, source: string): string[] {
  const folder = folderOf(path);
  if (!isKnown(folder)) return [`${path}: ${folder} has no place in the order in scripts/dependencies.ts.`];

  const dependencies = path.startsWith("cpp/") ? includes(path, source) : imports(path, source);
  return dependencies.flatMap(({ target, library, typeOnly }) => {
    const owner = confined.find(({ pattern }) => pattern.test(target))?.owner;
    if (owner) return owner === folder ? [] : [`${path}: only ${owner} may use ${target}.`];
    const sharedTypes = typeOnly && /^web\/engine\/types(\.ts)?$/.test(target);
    return library || sharedTypes || mayUse(folder, folderOf(target))
      ? []
      : [`${path}: ${folder} may not use ${target}.`];
  });
}
