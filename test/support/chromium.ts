import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!found) throw new Error('No Chromium on PATH. Install it (apt-get install chromium), or set CHROMIUM.');
  return found;
}

export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(), args: ['--disable-quic', '--disable-gpu'] });
}
