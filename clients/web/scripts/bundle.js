// Builds the page that the gateway serves, and that is committed so that the wheel needs no Node.
// With --check, only compares. The same sources and lock file give the same bytes on any machine.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const WEB = fileURLToPath(new URL("..", import.meta.url));
const TARGET = join(WEB, "../../service/cardtable/gateway/web");
const ASSETS = join(TARGET, "assets");
/** Files that are served as they are. */
const PUBLIC = join(WEB, "public");
const LICENCE_FILES = ["LICENSE", "LICENSE.md"];

/** The licences of the packages that went into the bundle, which must travel with it. */
function licences(inputs) {
  const folders = Object.keys(inputs).map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]);
  const texts = [...new Set(folders.filter(Boolean))].sort().map((folder) => {
    const file = LICENCE_FILES.map((name) => join(WEB, folder, name)).find(existsSync);
    return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(file, "utf8").trim()}\n`;
  });
  return texts.join("\n\n");
}

async function bundle() {
  const { outputFiles, metafile } = await build({
    absWorkingDir: WEB,
    entryPoints: { table: "src/main.tsx", style: "src/styles/main.css", icon: "src/icon.svg" },
    loader: { ".svg": "copy" },
    outdir: ASSETS,
    bundle: true,
    minify: true,
    format: "esm",
    charset: "utf8",
    legalComments: "none",
    target: ["es2022", "safari16", "chrome108", "firefox115"],
    metafile: true,
    write: false,
  });
  let page = readFileSync(join(WEB, "index.html"), "utf8");
  for (const [path, { entryPoint, inputs }] of Object.entries(metafile.outputs)) {
    page = page.replace(entryPoint ?? Object.keys(inputs)[0], `assets/${basename(path)}`);
  }
  return new Map([
    ...outputFiles.map((file) => [file.path, file.contents]),
    ...readdirSync(PUBLIC).map((name) => [join(ASSETS, name), readFileSync(join(PUBLIC, name))]),
    [join(ASSETS, "licences.txt"), Buffer.from(licences(metafile.inputs))],
    [join(TARGET, "index.html"), Buffer.from(page)],
  ]);
}

const files = await bundle();
const present = existsSync(ASSETS) ? readdirSync(ASSETS).map((name) => join(ASSETS, name)) : [];
const surplus = present.filter((path) => !files.has(path));
const stale = [...files.keys()].filter((path) => !existsSync(path) || !readFileSync(path).equals(files.get(path)));

if (!process.argv.includes("--check")) {
  mkdirSync(ASSETS, { recursive: true });
  for (const path of stale) writeFileSync(path, files.get(path));
  for (const path of surplus) rmSync(path);
} else if (stale.length || surplus.length) {
  const names = [...stale, ...surplus].map((path) => relative(TARGET, path)).join(", ");
  console.error(`The committed web table differs from its sources in ${names}. Run \`npm run generate\`.`);
  process.exit(1);
}
