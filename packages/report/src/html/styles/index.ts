import { BASE } from './base.js';
import { CHART } from './chart.js';
import { LAYOUT } from './layout.js';
import { NARROW } from './narrow.js';
import { TASKS } from './tasks.js';

export const STYLES = [BASE, LAYOUT, CHART, TASKS, NARROW].join('');
