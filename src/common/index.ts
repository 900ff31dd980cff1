export { escapeXml } from './escape-xml';
export { parseJson } from './json';
export { packageFile, VERSION } from './package-files';
export { newShortCode, tidyShortCode } from './short-codes';
export { forEachInSlices } from './slices';
export { NewerFormat, type Stored, VersionedFormat } from './versioned-format';
