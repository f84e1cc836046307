// What `--detach` starts. It stands in for the file of the same name in @cli-router/background.
import { loadMain } from './launcher/bundles.js';

void loadMain(__dirname, 'detached')([]);
