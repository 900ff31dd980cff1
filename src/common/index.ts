export { parseJson } from './json';
export { packageFile, VERSION } from './package-files';
export { forEachInSlices } from './slices';
export { NewerFormat, VersionedFormat } from './versioned-format';
