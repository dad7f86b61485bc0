import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { MAP_CALLS } from '#test/support/map-calls.ts';
import { startSite } from '#test/support/site.ts';

async function servedDocument(settings?: Record<string, string>) {
  const site = await startSite({ settings });
  return (await site.visitor().raw({ method: 'GET', url: '/accounts/rest/openapi.json', headers: {} })).body;
}

test('the document is valid OpenAPI 3.1', async () => {
  const validator = new Validator();
  expect(await validator.validate(await servedDocument())).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');
});

test('it lists each call of the map once, under a name of its own, with its path parameters', async () => {
  type Operation = { operationId: string; parameters: { name: string; in: string }[] };
  const paths: Record<string, Record<string, Operation>> = (await servedDocument()).paths;
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      route: `${method.toUpperCase()} ${path.replaceAll(/\{(\w+)\}/g, ':$1')}`,
    })),
  );
  expect(operations.map(({ route }) => route).toSorted()).toEqual(
    MAP_CALLS.map(({ route }) => route).toSorted(),
  );
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  for (const { route, parameters } of operations) {
    const inPath = parameters.filter((parameter) => parameter.in === 'path').map(({ name }) => `:${name}`);
    expect(inPath, route).toEqual(route.match(/:\w+/g) ?? []);
  }
});

test('it says what each call must present', async () => {
  const { paths } = await servedDocument();
  expect(paths['/sessions'].post.security).toEqual([{}]);
  expect(paths['/requests/new/status'].post.security).toEqual([{ emailedCode: [] }]);
  expect(paths['/requests/new/{id}/approved'].post.security).toEqual([
    { signIn: [], antiForgery: [] },
    { apiKey: ['write'] },
  ]);
  expect(paths['/tokens'].post.security).toEqual([{ signIn: [], antiForgery: [] }]);
});

test("it describes input by the site's own field rules", async () => {
  const { paths } = await servedDocument({ ADDRESS_LIMITS: 'country=60' });
  const { schema } = paths['/requests/new'].post.requestBody.content['application/json'];
  expect(schema.required).toEqual(expect.arrayContaining(['username', 'email', 'address']));
  expect(schema.properties.address.properties.country).toMatchObject({ type: 'string', maxLength: 60 });
});

/** Every object in the document. */
function partsOf(value: unknown): Record<string, unknown>[] {
  if (typeof value !== 'object' || value === null) return [];
  return [value, ...Object.values(value).flatMap(partsOf)];
}

test('a whole number is an integer with its limits, and no schema offers a form that its type rules out', async () => {
  const document = await servedDocument();
  const { schema } = document.paths['/tokens'].get.parameters.find(({ name }) => name === 'max_results');
  expect(schema).toEqual({ type: 'integer', minimum: 1, maximum: 500, default: 30 });
  expect(
    partsOf(document).filter(({ type, anyOf }) => anyOf?.some((form) => type && form.type !== type)),
  ).toEqual([]);
});

test("no default breaks its own schema's minimum", async () => {
  const withDefaults = partsOf(await servedDocument()).filter((part) => 'default' in part && part.type);
  expect(withDefaults.length).toBeGreaterThan(0);
  expect(
    withDefaults.filter(
      (part) => part.default?.length < (part.minItems ?? part.minLength) || part.default < part.minimum,
    ),
  ).toEqual([]);
});

test("it names the values of a group's visibility", async () => {
  const { schema } = (await servedDocument()).paths['/usergroups/{id}'].post.requestBody.content[
    'application/json'
  ];
  expect(schema.properties.visibility.description).toMatch(/site-approved.*\{id\}-admin/);
});
