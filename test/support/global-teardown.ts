import { shared } from './global-setup';

export default async function globalTeardown() {
  await shared.testStores?.stop();
}
