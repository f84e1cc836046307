const CELL = { width: 8.4, height: 20 };
const PADDING = 16;
const FONTS = 'DejaVu Sans Mono, Menlo, Consolas, monospace';
const [BACKGROUND, FOREGROUND, FAINT] = ['#14181f', '#dde3ea', '#8791a0'];
/** By the terminal's palette index. */
const COLOURS = { 1: '#ff7b72', 2: '#6fdd8b', 3: '#e8c35a', 6: '#5fd0e0' };

/** Draws the lines of an xterm buffer. */
export function toSvg(lines, columns, title) {
  const width = Math.ceil(columns * CELL.width) + 2 * PADDING;
  const height = lines.length * CELL.height + 2 * PADDING;
  const shapes = lines.flatMap((line, row) => wordsOf(line).map((word) => draw(word, row)));
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="${FONTS}" font-size="14">
<title>${escape(title)}</title>
<rect width="${width}" height="${height}" rx="8" fill="${BACKGROUND}"/>
${shapes.join('\n')}
</svg>
`;
}

/** Each word is placed by itself, so that the columns hold in whichever font the reader has. */
function wordsOf(line) {
  const words = [];
  for (let column = 0; column < line.length; column++) {
    const cell = line.getCell(column);
    const text = cell.getChars().trim();
    if (!text) continue;
    const colour = cell.isDim() ? FAINT : (COLOURS[cell.getFgColor()] ?? FOREGROUND);
    const last = words.at(-1);
    if (last?.end === column && last.colour === colour) {
      Object.assign(last, { text: last.text + text, end: column + 1 });
    } else words.push({ text, colour, isBold: cell.isBold(), start: column, end: column + 1 });
  }
  return words;
}

function draw({ text, colour, isBold, start, end }, row) {
  const [x, length] = [PADDING + start * CELL.width, (end - start) * CELL.width].map((n) =>
    n.toFixed(1),
  );
  const top = PADDING + row * CELL.height;
  // Fonts leave gaps between box-drawing characters.
  if (/^─+$/.test(text))
    return `<path d="M${x} ${top + CELL.height / 2}h${length}" stroke="${colour}"/>`;
  if (text === '│') return `<path d="M${x} ${top}m4 0v${CELL.height}" stroke="${colour}"/>`;
  const weight = isBold ? ' font-weight="bold"' : '';
  return `<text x="${x}" y="${top + 15}" textLength="${length}" fill="${colour}"${weight}>${escape(text)}</text>`;
}

function escape(text) {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}
