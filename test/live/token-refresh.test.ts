// A refresh token works once, so a CLI that cannot save the next one has logged its user out.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import * as http from 'node:http';
import * as https from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { agentNamed, codex } from './harness/agents.js';
import { cleanUpAfter, createProject, writeFiles } from './harness/project.js';

const DONE = () => [{ text: 'Done.' }];

const giving =
  (tokens: object): http.RequestListener =>
  (request, response) => {
    const isRefresh = request.url!.endsWith('/oauth/token');
    response.writeHead(isRefresh ? 200 : 404, { 'content-type': 'application/json' });
    response.end(JSON.stringify(isRefresh ? tokens : {}));
  };

async function listen(server: http.Server): Promise<string> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanUpAfter(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test('claude saves its new token', async () => {
  const { home, env, run } = await createProject(agentNamed('claude'), DONE);
  // The address of its token endpoint is fixed, so a proxy answers in its place.
  const [key, cert] = [join(home, 'key.pem'), join(home, 'cert.pem')];
  const subject = [
    '-subj',
    '/CN=mock',
    '-addext',
    'subjectAltName=DNS:*.claude.com,DNS:*.anthropic.com',
  ];
  execFileSync(
    'openssl',
    ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject],
    { stdio: 'ignore' },
  );
  const scopes = ['user:inference', 'user:profile'];
  const endpoint = https.createServer(
    { key: fs.readFileSync(key), cert: fs.readFileSync(cert) },
    giving({
      access_token: 'access-2',
      refresh_token: 'refresh-2',
      expires_in: 28_800,
      scope: scopes.join(' '),
    }),
  );
  const proxy = http.createServer().on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    endpoint.emit('connection', socket);
  });
  Object.assign(env, {
    HTTPS_PROXY: await listen(proxy),
    NO_PROXY: '127.0.0.1',
    NODE_EXTRA_CA_CERTS: cert,
  });
  delete env.ANTHROPIC_API_KEY;
  const claudeAiOauth = {
    accessToken: 'access-1',
    refreshToken: 'refresh-1',
    expiresAt: 1,
    scopes,
  };
  writeFiles(home, { '.claude/.credentials.json': JSON.stringify({ claudeAiOauth }) });

  expect(await run({})).toMatchObject({ exit_code: 0, sandbox: 'bubblewrap' });
  expect(fs.readFileSync(join(home, '.claude/.credentials.json'), 'utf8')).toContain('refresh-2');
});

test('codex saves its new token', async () => {
  const { api, home, env, run } = await createProject(codex, DONE);
  const jwt = (exp: number) =>
    [
      { alg: 'none' },
      { exp, 'https://api.openai.com/auth': { chatgpt_account_id: 'a' } },
      'unsigned',
    ]
      .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');
  const tokens = (exp: number, refresh_token: string) => ({
    id_token: jwt(exp),
    access_token: jwt(exp),
    refresh_token,
  });
  const url = await listen(http.createServer(giving(tokens(2 ** 32, 'refresh-2'))));
  env.CODEX_REFRESH_TOKEN_URL_OVERRIDE = `${url}/oauth/token`;
  delete env.OPENAI_API_KEY;
  const settings = codex.files!(api.url)['.codex/config.toml']!;
  writeFiles(home, {
    '.codex/config.toml': `chatgpt_base_url = "${url}"\n${settings.replace(/env_key.*/, 'requires_openai_auth = true')}`,
    '.codex/auth.json': JSON.stringify({
      tokens: { ...tokens(1, 'refresh-1'), account_id: 'a' },
      last_refresh: '2020-01-01T00:00:00Z',
    }),
  });

  expect(await run({})).toMatchObject({ exit_code: 0, sandbox: 'bubblewrap' });
  expect(fs.readFileSync(join(home, '.codex/auth.json'), 'utf8')).toContain('refresh-2');
});
