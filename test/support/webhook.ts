import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { afterEach } from '@jest/globals';

const servers = [];
afterEach(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()));

/** A local server that keeps what is posted to it. */
export async function webhook(status = 204) {
  const posts = [];
  const server = http.createServer(async (request, response) => {
    posts.push({
      ...JSON.parse(await text(request)),
      authorization: request.headers.authorization,
    });
    response.writeHead(status).end();
  });
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  return {
    host,
    url: `http://${host}/private-path`,
    posts,
    texts: () => posts.map((post) => post.text),
  };
}
