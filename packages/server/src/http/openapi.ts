import { TASK_STATES, type ReceiptTask } from '@cli-router/backlog/internal';
import { ROUTER_VERSION } from '@cli-router/core/internal';
import * as z from 'zod/mini';
import { ANSWER, NEW_TASK, REMARK } from './bodies.js';

type Json = Readonly<Record<string, unknown>>;

const TEXT = { type: 'string' };
const TEXT_OR_NULL = { type: ['string', 'null'] };
const AMOUNT = { type: ['number', 'null'] };

const listOf = (items: Json): Json => ({ type: 'array', items });
const objectOf = (properties: Json): Json => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
});
const named = (name: string): Json => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: Json): Json => ({ 'application/json': { schema } });
const reply = (description: string, schema = named('Error')): Json => ({
  description,
  content: json(schema),
});
const body = (name: string): Json => ({ required: true, content: json(named(name)) });

const TASK = {
  id: TEXT,
  title: TEXT,
  state: { ...TEXT, enum: TASK_STATES },
  outcome: TEXT_OR_NULL,
  run_id: TEXT_OR_NULL,
  runs: listOf(objectOf({ id: TEXT, dir: TEXT })),
  commit: TEXT_OR_NULL,
  branch: TEXT_OR_NULL,
  question: TEXT_OR_NULL,
  explanation: TEXT_OR_NULL,
  remarks: listOf(TEXT),
  earlier_commit: TEXT_OR_NULL,
  cautions: listOf(objectOf({ code: TEXT, message: TEXT })),
  usage: objectOf({
    input_tokens: AMOUNT,
    output_tokens: AMOUNT,
    cached_tokens: AMOUNT,
    cost_usd: AMOUNT,
  }),
  error: TEXT_OR_NULL,
  check_output: TEXT_OR_NULL,
  route: { type: 'object', properties: { cli: TEXT, model: TEXT, effort: TEXT } },
  depends_on: listOf(TEXT),
  waits_for: listOf(TEXT),
  evidence: { type: ['object', 'null'] },
  holds: listOf({ type: 'object' }),
  url: TEXT_OR_NULL,
  started_at: TEXT_OR_NULL,
  ended_at: TEXT_OR_NULL,
} satisfies Record<keyof ReceiptTask, Json>;

const GUARDED = {
  401: reply('The token is missing or wrong'),
  403: reply('A foreign Host or Origin'),
};
const BAD_BODY = {
  400: reply('Not JSON'),
  413: reply('Larger than 1 MB'),
  422: reply('Refused, and nothing has changed'),
};
const ONE_TASK = { 200: reply('The task', named('Task')), 404: reply('No such task') };
const ID = [{ name: 'id', in: 'path', required: true, schema: TEXT }];

const MESSAGE = { 200: reply('It is done', objectOf({ message: TEXT })) };
const ACTED = {
  202: reply("It has begun, for 'Prefer: respond-async'", objectOf({ action: TEXT })),
  409: reply('It is in no state for this'),
  412: reply("It has changed since the page gave the version in 'If-Match'"),
};

function operation(operationId: string, summary: string, responses: Json, more: Json = {}): Json {
  return { operationId, summary, responses: { ...responses, ...GUARDED }, ...more };
}

function action(name: string, summary: string, requestBody?: Json): Json {
  const responses = { ...ONE_TASK, ...ACTED, ...(requestBody && BAD_BODY) };
  return { parameters: ID, post: operation(name, summary, responses, { requestBody }) };
}

function stream(description: string, type: string): Json {
  return { 200: { description, content: { [type]: { schema: TEXT } } } };
}

const PATHS = {
  '/tasks': {
    get: operation('listTasks', 'List the tasks', {
      200: reply('In order', objectOf({ tasks: listOf(named('Task')) })),
    }),
    post: operation(
      'addTask',
      'Add a task',
      {
        201: reply('It is on disk', named('Task')),
        200: reply('It was there already', named('Task')),
        409: reply('Another task has this id'),
        ...BAD_BODY,
      },
      { requestBody: body('NewTask') },
    ),
  },
  '/tasks/{id}': { parameters: ID, get: operation('getTask', 'Read a task', ONE_TASK) },
  '/tasks/{id}/answer': action('answerTask', 'Answer its question', body('Answer')),
  '/tasks/{id}/retry': action('retryTask', 'Start it afresh, and let a paused queue go on'),
  '/tasks/{id}/cancel': action('cancelTask', 'End its agent if it runs, and skip it'),
  '/tasks/{id}/continue': action(
    'continueTask',
    'Give it your words, in any state',
    body('Remark'),
  ),
  '/tasks/{id}/accept': action('acceptTask', 'Take a held task, or its earlier version'),
  '/tasks/{id}/discard': action('discardTask', 'Drop it, and take its commit off the branch'),
  '/merge': { post: operation('merge', 'Merge what has landed', { ...MESSAGE, ...ACTED }) },
  '/resume': {
    post: operation('resume', 'Start a backlog that has stopped', { ...MESSAGE, ...ACTED }),
  },
  '/events': {
    parameters: [{ name: 'Last-Event-ID', in: 'header', schema: { type: 'integer' } }],
    get: operation(
      'watch',
      "Follow the backlog's journal",
      stream('One entry an event', 'text/event-stream'),
    ),
  },
  '/': { get: operation('getPage', 'The review page', stream('A web page', 'text/html')) },
  '/report': { get: operation('getReport', 'The report', stream('A web page', 'text/html')) },
  '/openapi.json': {
    get: operation('getOpenApi', 'This document', {
      200: reply('OpenAPI 3.1', { type: 'object' }),
    }),
  },
  '/health': {
    get: {
      operationId: 'getHealth',
      summary: 'See that it is up',
      security: [],
      responses: { 200: reply('It is', objectOf({ status: TEXT })), 403: GUARDED[403] },
    },
  },
};

export function openApiDocument(): Json {
  return {
    openapi: '3.1.0',
    info: { title: 'CLI-Router task server', version: ROUTER_VERSION },
    security: [{ token: [] }],
    paths: PATHS,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: {
        NewTask: z.toJSONSchema(NEW_TASK),
        Answer: z.toJSONSchema(ANSWER),
        Remark: z.toJSONSchema(REMARK),
        Task: objectOf(TASK),
        Error: objectOf({ error: TEXT }),
      },
    },
  };
}
