export { buildReplay } from './build';
export { Difference } from './difference';
export { isObject, UnreadableReplay } from './json';
export { verifyReplay } from './verify';
