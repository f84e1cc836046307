export { count, DOLLARS, NAMES, oneOf, SECONDS, WORDS } from '@cli-router/core/internal';
