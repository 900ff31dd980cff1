import { tidyShortCode } from '../common';

export { newShortCode as newCode } from '../common';

export function readReference(idOrCode: string): { id: string } | { code: string } {
  return idOrCode.startsWith('lob_') ? { id: idOrCode } : { code: tidyShortCode(idOrCode) };
}
