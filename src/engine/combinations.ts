// They live in the protocol, so that the client SDK judges a pile by the same code.
export { combinationsAt } from '../protocol';
