export { SeededRandom as Dice } from './random';
