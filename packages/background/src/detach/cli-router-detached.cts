// What `detach` starts. The command's bundle has a file of this name too.
void import('./serve.js').then(({ serveOrder }) => serveOrder());
