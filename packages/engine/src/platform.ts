export const IS_LINUX = process.platform === 'linux';
export const IS_WINDOWS = process.platform === 'win32';

/** Where the system's own programs are, whatever the router's PATH. The last is for NixOS. */
export const SYSTEM_PATH = '/usr/bin:/bin:/run/current-system/sw/bin';
