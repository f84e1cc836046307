// What a client may send. The OpenAPI document is made from the same schemas.
import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import * as z from 'zod/mini';

const text = (description: string): z.ZodMiniString<string> =>
  z.string('must be text').check(z.regex(/\S/, 'must not be empty'), z.describe(description));

export const NEW_TASK = z.strictObject({
  title: text('One line, which becomes the subject of its commit'),
  id: z.optional(text('Makes the request safe to repeat. By default, a slug of the title.')),
  description: z.optional(z.string('must be text').check(z.describe('The rest of its prompt'))),
  role: z.optional(text("One of the config's roles, which routes its edit stages")),
  cli: z.optional(text('The tool or provider for its edit stages')),
  model: z.optional(text('The model for its edit stages')),
  effort: z.optional(text('The reasoning effort for its edit stages')),
  workflow: z.optional(text("One of the config's workflows")),
  depends_on: z.optional(z.array(text('A task that must land first'), 'must be a list of ids')),
});

export const ANSWER = z.strictObject({ text: text('The answer to its question') });

const LINE_COMMENT = z.strictObject({
  path: text('The file'),
  line: z.int('must be a whole number'),
  removed: z.optional(
    z.boolean('must be true or false').check(z.describe('It is a line of the old file')),
  ),
  code: z.optional(z.string('must be text').check(z.describe('The line itself, to quote'))),
  text: text('The comment'),
});

export const REMARK = z.strictObject({
  text: z.optional(z.string('must be text').check(z.describe('What to say of the whole task'))),
  comments: z.optional(z.array(LINE_COMMENT, 'must be a list of comments')),
});

export async function readBody<Schema extends z.ZodMiniObject>(
  { req }: Context,
  schema: Schema,
): Promise<z.output<Schema>> {
  const parsed = z.safeParse(schema, parseJson(await req.arrayBuffer()), { reportInput: true });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, 5).map((issue) => {
    if (issue.code === 'unrecognized_keys')
      return `Unknown key '${issue.keys[0] ?? ''}'. The keys are: ${Object.keys(schema.shape).join(', ')}.`;
    if (issue.path.length === 0) return 'The body must be a JSON object.';
    return `'${issue.path.join('.')}' ${issue.input === undefined ? 'is missing' : issue.message}.`;
  });
  throw new HTTPException(422, { message: problems.join(' ') });
}

function parseJson(body: ArrayBuffer): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body));
  } catch {
    throw new HTTPException(400, { message: 'The body is not JSON in UTF-8.' });
  }
}
