// Where a user's credentials are kept, apart from the agents' own.
import fs from 'node:fs';
import { resolvePath, type Place } from '@cli-router/core/internal';

const words = (text: string): string[] => text.trim().split(/\s+/);
const inHome = (names: string): string[] => words(names).map((name) => `~/${name}`);

const KEYS_AND_CLOUDS = inHome(`
  .ssh .gnupg .password-store .local/share/keyrings .local/share/kwalletd Library/Keychains
  .1password .config/op .config/sops .vault-token .Xauthority .pgpass .my.cnf
  .aws .azure .config/gcloud .kube .oci .config/doctl .fly/config.yml .config/rclone .s3cfg
  .terraform.d/credentials.tfrc.json .pulumi/credentials.json .config/.wrangler .config/netlify
  .local/share/com.vercel.cli .cache/huggingface/token
  .git-credentials .git-credential-cache .cache/git/credential .config/git/credentials .config/gh
  .config/hub .config/glab-cli .config/github-copilot
  .bash_history .zsh_history .local/share/fish/fish_history`);

const BROWSERS = [
  ...inHome(`
    .mozilla .thunderbird .config/mozilla .config/google-chrome .config/chromium .config/BraveSoftware
    .config/microsoft-edge .config/vivaldi .config/opera .var/app snap/firefox snap/chromium
    Library/Safari Library/Cookies`),
  ...['Google/Chrome', 'Chromium', 'Firefox', 'BraveSoftware', 'Microsoft Edge', 'Arc'].map(
    (name) => `~/Library/Application Support/${name}`,
  ),
];

/** A read-only mount does not keep a process from a socket, and each of these runs commands. */
const SOCKETS = [
  ...inHome('.docker .colima .lima .orbstack/run .rd/docker.sock .config/containers/auth.json'),
  ...words('/run /var/run/docker.sock /var/snap/lxd /var/lib/lxd /var/lib/incus'),
];

/** Variables that say where such a file or socket is. */
const LOCATIONS = words(`
  SSH_AUTH_SOCK GNUPGHOME TMUX DOCKER_HOST DOCKER_CONFIG CONTAINER_HOST DBUS_SESSION_BUS_ADDRESS
  XAUTHORITY KUBECONFIG GH_CONFIG_DIR AWS_SHARED_CREDENTIALS_FILE AZURE_CONFIG_DIR CLOUDSDK_CONFIG
  GOOGLE_APPLICATION_CREDENTIALS`);

/** In these names, `*` stands for any text. */
export const CREDENTIAL_VARIABLES = [
  ...LOCATIONS,
  ...words(`
    SSH_AGENT_PID SSH_ASKPASS GPG_AGENT_INFO TMUX_PANE DISPLAY WAYLAND_DISPLAY WSL_INTEROP
    GIT_ASKPASS VSCODE_GIT_* VSCODE_IPC_HOOK* GITHUB_*TOKEN GITHUB_PAT GH_*TOKEN GITLAB_*TOKEN
    GLAB_TOKEN CI_JOB_TOKEN BITBUCKET_*TOKEN ACTIONS_*TOKEN HOMEBREW_GITHUB_API_TOKEN
    AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_*TOKEN* AWS_CONTAINER_* AZURE_CLIENT_SECRET
    AZURE_*PASSWORD AZURE_STORAGE_KEY ARM_CLIENT_SECRET ARM_ACCESS_KEY GOOGLE_CREDENTIALS
    CLOUDSDK_AUTH_* CLOUDFLARE_API_* DIGITALOCEAN_*TOKEN HEROKU_API_KEY FLY_*TOKEN VERCEL_TOKEN
    NETLIFY_AUTH_TOKEN VAULT_TOKEN TF_TOKEN_* PULUMI_ACCESS_TOKEN OP_*TOKEN OP_SESSION_*
    DOCKER*_PASSWORD DOCKER*_TOKEN TWINE_PASSWORD UV_PUBLISH_* PYPI_*TOKEN GEM_HOST_API_KEY`),
];

/** What a package manager logs in with. A setup keeps these. */
export const REGISTRY_VARIABLES = words(`
  NPM_*TOKEN NODE_AUTH_TOKEN NPM_CONFIG_*_AUTH* YARN_NPM_AUTH_* CARGO_REGISTR*_TOKEN
  POETRY_*_PASSWORD POETRY_PYPI_TOKEN_* UV_INDEX_*_PASSWORD COMPOSER_AUTH BUNDLE_*__COM`);

const REGISTRY_LOGINS = inHome(`
  .netrc .pypirc .cargo/credentials .cargo/credentials.toml .gem/credentials .composer/auth.json
  .config/composer/auth.json .config/pypoetry/auth.toml .local/share/uv/credentials`);

/** These are settings first, and so are hidden only if they hold a login. */
const REGISTRY_SETTINGS = inHome(`
  .npmrc .config/pnpm/rc .yarnrc .yarnrc.yml .bunfig.toml .config/pip/pip.conf .pip/pip.conf
  .config/uv/uv.toml .m2/settings.xml .gradle/gradle.properties .bundle/config
  .nuget/NuGet/NuGet.Config`);

const GIT_SETTINGS = inHome('.gitconfig .config/git/config');

/** Git's `signingkey` only names a key. */
const LOGIN_WORDS = String.raw`_auth|authtoken|authident|password|passphrase|extraheader|PRIVATE KEY|(?:token|secret|(?<!signing)key)["']?\s*[=:]|__(?:COM|IO|NET|ORG):`;
const LOGIN_IN_URL = /(?<=https?:\/\/)[^\s/@]+@/g;
const LOGIN_ELEMENT = /<(servers|password|packageSourceCredentials|apikeys)\b[^]*?<\/\1>/gi;
/** A line goes on after a backslash, and in the lines that are indented more. */
const LOGIN_LINES = new RegExp(
  String.raw`^([ \t]*)(?=\S).*(?:${LOGIN_WORDS})(?:.*\\\n)*.*(?:\n\1[ \t].*)*\n?`,
  'gim',
);

/** The files, folders and sockets that no confined process may reach. */
export function credentialPaths(place: Place): string[] {
  const { env } = place;
  const named = LOCATIONS.flatMap((name) => env[name]?.match(/\/(?!\/)[^,;:]+/g) ?? []);
  const tmux = `${env.TMUX_TMPDIR ?? '/tmp'}/tmux-${process.getuid?.() ?? ''}`;
  return locate([...KEYS_AND_CLOUDS, ...BROWSERS, ...SOCKETS, ...named, tmux], place);
}

/** The files that hold nothing but a package manager's login. */
export function registryPaths(place: Place): string[] {
  return locate(REGISTRY_LOGINS, place);
}

/** The files of git's settings, and if asked of package managers', that hold a login too. */
export function settingsWithLogins(place: Place, { ofRegistries = true }): string[] {
  const files = [...GIT_SETTINGS, ...(ofRegistries ? REGISTRY_SETTINGS : [])];
  return locate(files, place).filter((file) => holdsLogin(readOrEmpty(file)));
}

export function holdsLogin(settings: string): boolean {
  return withoutLogins(settings) !== withoutComments(settings);
}

/** The text of a settings file without its logins, and without its comments, which may hold old ones. */
export function withoutLogins(settings: string): string {
  const text = withoutComments(settings).replace(LOGIN_IN_URL, '');
  return text.replace(text.trimStart().startsWith('<') ? LOGIN_ELEMENT : LOGIN_LINES, '');
}

function withoutComments(settings: string): string {
  return settings.replaceAll('\r\n', '\n').replace(/^[ \t]*[#;].*\n?|<!--[^]*?-->/gm, '');
}

export function readOrEmpty(file: string): string {
  try {
    return fs.readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

/** What is usually under `~/.config` is also looked for where `XDG_CONFIG_HOME` says. */
function locate(files: readonly string[], place: Place): string[] {
  const { XDG_CONFIG_HOME: configs } = place.env;
  const moved = configs ? files.map((file) => file.replace(/^~\/\.config\b/, () => configs)) : [];
  return [...new Set([...files, ...moved])].map((file) => resolvePath(file, place));
}
