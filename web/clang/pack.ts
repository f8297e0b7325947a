// Gzips clang's files and cuts them into parts, in the folder that is its argument. It prints their list.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { gzip } from "node:zlib";

const PACKAGE = "node_modules/@yowasp/clang/gen";
/** Well under the 25 MiB that some hosts allow, and little to lose if a download breaks off. */
const PART = 8 << 20;
const folder = process.argv[2] ?? "";

async function pack(file: string): Promise<[string, [name: string, size: number][]]> {
  const packed = await promisify(gzip)(readFileSync(`${PACKAGE}/${file}`));
  const parts: [string, number][] = [];
  for (let start = 0; start < packed.length; start += PART) {
    const part = packed.subarray(start, start + PART);
    const name = `clang-${createHash("sha256").update(part).digest("hex").slice(0, 12)}.part`;
    writeFileSync(`${folder}/${name}`, part);
    parts.push([name, part.length]);
  }
  return [file, parts];
}

mkdirSync(folder, { recursive: true });
const files = readdirSync(PACKAGE).filter((file) => /\.(wasm|tar)$/.test(file));
console.log(JSON.stringify(Object.fromEntries(await Promise.all(files.map(pack)))));
