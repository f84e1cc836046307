// Stores a project that an earlier release has worked in as one JSON file, and brings it back.
import fs from 'node:fs';
import path from 'node:path';

const BOOT_ID = /(?<="identity":")[^/]+/;
const UNNEEDED = /^\.git\/(hooks|info|description)/;

/** The files under some folders of the project, git's among them, with `<root>` for its own place. */
export function pack({ cwd, root }, folders = ['.']) {
  const names = folders.flatMap((folder) =>
    fs
      .readdirSync(path.join(cwd, folder), { recursive: true })
      .map((name) => path.join(folder, name)),
  );
  const files = {};
  for (const name of names.sort()) {
    const file = path.join(cwd, name);
    if (!fs.statSync(file).isFile() || UNNEEDED.test(name) || name.endsWith('.reserve')) continue;
    const bytes = fs.readFileSync(file);
    const isText = !bytes.includes(0) && Buffer.from(bytes.toString()).equals(bytes);
    files[name] = isText
      ? bytes.toString().replaceAll(root, '<root>').replace(BOOT_ID, 'another-boot')
      : { base64: bytes.toString('base64') };
  }
  return `${JSON.stringify(files, null, 2)}\n`;
}

export function unpack(box, fixture) {
  for (const [file, content] of Object.entries(JSON.parse(fs.readFileSync(fixture, 'utf8')))) {
    const { base64 } = content;
    box.write(
      file,
      base64 ? Buffer.from(base64, 'base64') : content.replaceAll('<root>', box.root),
    );
  }
}
