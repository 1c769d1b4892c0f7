/** The licences of the packages whose code is copied into `dist/`, which must travel with it. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_FOLDER } from "@winnow/core/definition/code";
import type { Metafile } from "esbuild";

export function writeNotices({ inputs }: Metafile): void {
  const folders = Object.keys(inputs).flatMap(
    (path) => PACKAGE_FOLDER.exec(`./${path}`)?.[0] ?? [],
  );
  const notices = [...new Set(folders)].toSorted().map((folder) => {
    const read = (file: string) => readFileSync(join(folder, file), "utf8").trim();
    const { name, version, license } = JSON.parse(read("package.json")) as Record<string, string>;
    const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [`== ${name} ${version}${license ? ` (${license})` : ""}`, ...texts.map(read)].join(
      "\n\n",
    );
  });
  writeFileSync("dist/NOTICES.txt", `${notices.join("\n\n")}\n`);
}
