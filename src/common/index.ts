export { parseJson } from './json';
export { packageFile, VERSION } from './package-files';
export { forEachInSlices } from './slices';
export { NewerFormat, type Stored, VersionedFormat } from './versioned-format';
