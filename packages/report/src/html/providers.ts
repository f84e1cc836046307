import type { Report } from '../summary/model.js';
import { providerColumns } from '../words/providers.js';
import { html, type Content } from './markup.js';
import { section } from './parts.js';

export function providers(report: Report): Content {
  if (report.providers.length === 0) return undefined;
  const columns = providerColumns(report.providers);
  const titles = columns.map(
    ({ title, numeric }) => html`<th scope="col" class="${numeric && 'numeric'}">${title}</th>`,
  );
  const rows = report.providers.map((provider) => {
    const cells = columns.map(
      ({ title, numeric, of }) =>
        html`<td data-title="${title}" class="${numeric && 'numeric'}">${of(provider) ?? '–'}</td>`,
    );
    return html`<tr>
      <th scope="row">${provider.provider}</th>
      ${cells}
    </tr>`;
  });
  const table = html`<div class="panel">
    <table>
      <thead>
        <tr>
          <th scope="col">Provider</th>
          ${titles}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;
  const note = html`<p class="quiet">Some attempts reported no cost, so the total is a floor.</p>`;
  return section('providers', 'Providers', table, report.cost_is_floor && note);
}
