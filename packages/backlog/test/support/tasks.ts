import { applyEdits } from '../../src/tasks/mark-done.js';
import { parseTasks } from '../../src/tasks/parse.js';

export const read = async (text, options = {}) => (await parseTasks(text, options)).tasks;

/** Each task as "id status". */
export const brief = async (text, options = {}) =>
  (await read(text, options)).map(({ id, status }) => `${id} ${status}`);

export const ticked = async (text, id, options = {}) =>
  applyEdits(text, (await read(text, options)).find((task) => task.id === id).ticks);
