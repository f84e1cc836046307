// For sibling packages only. Nothing here is promised to stay.
export { claim, isClaimed } from './run/claim.js';
