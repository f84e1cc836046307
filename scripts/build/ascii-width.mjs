/**
 * Stands in for `string-width` in yargs, which loads Unicode segmenters for longer than Node takes
 * to start. yargs measures only our help text, which is ASCII.
 */
export default function asciiWidth(text) {
  return text.length;
}
