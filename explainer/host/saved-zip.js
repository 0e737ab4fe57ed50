// Writes the zip of Save my work, which archive.py describes and reads. The browser holds all of the work, so
// saving needs neither a connection nor Python.

const FORMAT = 1;
const UTF8_NAMES = 0x800;
const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

// The zip's entries, as [path, Blob] pairs.
export function savedFiles(sessions) {
  const opened = sessions.filter(({ history }) => history.present);
  const links = Object.fromEntries(opened.map(({ page, history }) => [page, history.present.link]));
  return [
    ["manifest.json", new Blob([JSON.stringify({ format: FORMAT, links }, null, 2)])],
    ...opened.flatMap(({ page, history }) =>
      history.contents().map(([path, blob]) => [`${page}/${path}`, blob]),
    ),
  ];
}

// Nothing is compressed, as pictures and models hardly shrink. The layout is that of PKWARE's APPNOTE, section 4.3.
export async function zipOf(entries, onProgress) {
  const [files, directory] = [[], []];
  const modified = dosTime(new Date());
  let offset = 0;
  for (const [done, [path, blob]] of entries.entries()) {
    const name = new TextEncoder().encode(path);
    const crc = crc32(new Uint8Array(await blob.arrayBuffer()));
    const about = [
      shorts(20, UTF8_NAMES, 0),
      longs(modified, crc, blob.size, blob.size),
      shorts(name.length, 0),
    ];
    files.push(longs(0x04034b50), ...about, name, blob);
    directory.push(longs(0x02014b50), shorts(20), ...about, shorts(0, 0, 0), longs(0, offset), name);
    offset += 30 + name.length + blob.size;
    onProgress(done / entries.length);
  }
  const listing = new Blob(directory);
  const end = [
    longs(0x06054b50),
    shorts(0, 0, entries.length, entries.length),
    longs(listing.size, offset),
    shorts(0),
  ];
  return new Blob([...files, listing, ...end], { type: "application/zip" });
}

// A zip's numbers are little-endian, as typed arrays are wherever a browser runs.
const shorts = (...values) => Uint16Array.from(values);
const longs = (...values) => Uint32Array.from(values);

function crc32(bytes) {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 0xff] ^ (crc >>> 8);
  return ~crc;
}

function dosTime(now) {
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  return (date << 16) | (now.getHours() << 11) | (now.getMinutes() << 5) | (now.getSeconds() >> 1);
}
