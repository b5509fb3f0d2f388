// ZIP and EPUB files, written byte by byte so that they can be as odd as real ones.
import zlib from "node:zlib";

function fields(layout, values) {
  const bytes = Buffer.alloc(layout.reduce((sum, width) => sum + width));
  layout.reduce((at, width, nth) => bytes.writeUIntLE(values[nth] ?? 0, at, width), 0);
  return bytes;
}

/** Each file is `[name, content, {flags, size}]`. A name may be bytes, and `size` a lie. */
export function zip(files) {
  const [bodies, index] = [[], []];
  let offset = 0;
  for (const [typedName, content, { flags = 0, size } = {}] of files) {
    const [name, raw] = [Buffer.from(typedName), Buffer.from(content)];
    const packed = zlib.deflateRawSync(raw, { level: 1 });
    const facts = [20, flags, 8, 0x210000, zlib.crc32(raw), packed.length, size ?? raw.length, name.length];
    const shared = fields([2, 2, 2, 4, 4, 4, 4, 2, 2], facts);
    const body = Buffer.concat([fields([4], [0x04034b50]), shared, name, packed]);
    index.push(fields([4, 2], [0x02014b50, 20]), shared, fields([6, 4, 4], [0, 0, offset]), name);
    bodies.push(body);
    offset += body.length;
  }
  const directory = Buffer.concat(index);
  const end = [0x06054b50, 0, files.length, files.length, directory.length, offset];
  return Buffer.concat([...bodies, directory, fields([4, 4, 2, 2, 4, 4, 2], end)]);
}

/** `pages` are bodies by name, in the spine's order. Each of `contents` is `[label, href, children]`. */
export function epub(pages, contents, others = []) {
  const points = (entries = []) =>
    entries
      .map(([label, href, children]) => {
        const own = `<navLabel><text>${label}</text></navLabel><content src="${encodeURI(href)}"/>`;
        return `<navPoint>${own}${points(children)}</navPoint>`;
      })
      .join("");
  const names = Object.keys(pages);
  const item = (name, at) =>
    `<item id="p${at}" href="${encodeURI(name)}" media-type="application/xhtml+xml"/>`;
  const packageFile = `<package xmlns="http://www.idpf.org/2007/opf" version="2.0" unique-identifier="id">
    <metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>渡口</dc:title></metadata>
    <manifest><item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>${names.map(item).join("")}</manifest>
    <spine toc="ncx">${names.map((_, at) => `<itemref idref="p${at}"/>`).join("")}</spine></package>`;
  const root = `<rootfile full-path="OPS/book.opf" media-type="application/oebps-package+xml"/>`;
  return zip([
    ["mimetype", "application/epub+zip"],
    ["META-INF/container.xml", `<container><rootfiles>${root}</rootfiles></container>`],
    ["OPS/book.opf", packageFile],
    ["OPS/toc.ncx", `<ncx><navMap>${points(contents)}</navMap></ncx>`],
    ...names
      .toSorted()
      .map((name) => [
        `OPS/${name}`,
        `<html><head><title>页</title></head><body>${pages[name]}</body></html>`,
      ]),
    ...others,
  ]);
}
