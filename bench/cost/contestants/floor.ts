import { post } from '../http';
import { peer } from './contestant';
import { encodeFrame, readFrame } from './frames';

export const floor = peer('floor.js', async (port, { script: { deal, rules } }) => {
  const { id } = await post<{ id: string }>(port, '/', { deal, rules });
  return (place) => ({
    port,
    path: `/${id}/${place}`,
    opened: (reader) => reader.joined(),
    read: readFrame,
    encode: (move, index) => encodeFrame(id, move, index),
  });
});
