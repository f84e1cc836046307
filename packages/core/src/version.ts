/** The CLI-Router release that `requires_cli_router` is checked against. */
export const ROUTER_VERSION = '0.3.3';
