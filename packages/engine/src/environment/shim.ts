/** How npm's shims begin. What follows only chooses between two places for Node. */
const NPM_HEAD =
  /^@ECHO off\nGOTO start\n(?:.*\n){5}CALL :find_dp0\n(?:\nIF EXIST "%dp0%\\node\.exe" \(\n(?:.*\n){5}\nendLocal .* & (?="%_prog%"))?/;
const ONLY_LINE =
  /^@?(?<node>(?:"%_prog%"|node(?:\.exe)?) +)?"(?:%dp0%\\|%~dp0\\?)(?<file>[^"%]+)" +%\*$/i;

export interface ShimTarget {
  /** Relative to the shim's folder. */
  readonly file: string;
  readonly needsNode: boolean;
}

/** What a batch file starts, if it does nothing but pass its arguments to a script or program. */
export function shimTarget(text: string): ShimTarget | undefined {
  const line = text.replaceAll('\r\n', '\n').replace(NPM_HEAD, '').trim();
  const { node, file } = ONLY_LINE.exec(line)?.groups ?? {};
  if (file === undefined || (node === undefined && !/\.exe$/i.test(file))) return undefined;
  return { file, needsNode: node !== undefined };
}
