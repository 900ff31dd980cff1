import type { Load } from '../load';
import { absent } from './absent';
import { backlog } from './backlog';
import { csv } from './csv';
import { follows } from './follows';
import { leaving } from './leaving';
import { webhooks } from './webhooks';

export const LOADS: Readonly<Record<string, Load>> = { webhooks, absent, follows, csv, leaving, backlog };
