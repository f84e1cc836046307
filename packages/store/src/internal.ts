export { listFolders, listRunHeads, type ListedRun } from './catalog.js';
export { followJournal, Journal, journalPath, readJournal } from './journal.js';
export type { Dated, Fact } from './journal.js';
