// The attributes that Gatehouse keeps. Discovery, patches and the choice of attributes all read these tables.

export const USER_SCHEMA = 'urn:ietf:params:scim:schemas:core:2.0:User';
export const ENTERPRISE_SCHEMA = 'urn:ietf:params:scim:schemas:extension:enterprise:2.0:User';
export const GROUP_SCHEMA = 'urn:ietf:params:scim:schemas:core:2.0:Group';

/** What it leaves out has the default of RFC 7643, section 2.2. */
export interface Attribute {
  name: string;
  description: string;
  type?: 'boolean';
  multiValued?: true;
  required?: true;
  caseExact?: true;
  uniqueness?: 'server';
  mutability?: 'readOnly' | 'immutable';
  subAttributes?: Attribute[];
}

export interface Schema {
  id: string;
  name: string;
  description: string;
  attributes: Attribute[];
}

export interface ResourceType {
  name: 'User' | 'Group';
  schema: Schema;
  extensions: Schema[];
  /** Standard attributes that are accepted and not kept. A patch of any other name is a mistake. */
  passedOver: string[];
  readOnly: string[];
}

/** Every resource has it, so it is in no schema. */
export const EXTERNAL_ID: Attribute = { name: 'externalId', description: "The feed's own ID." };

/** Standard sub-attributes, which are accepted where Gatehouse does not keep them. */
export const PASSED_OVER_PARTS = [
  'middleName',
  'honorificPrefix',
  'honorificSuffix',
  'formatted',
  'display',
  '$ref',
];

const TYPE: Attribute = { name: 'type', description: 'Always "work".' };
const PRIMARY: Attribute = { name: 'primary', description: 'Always true.', type: 'boolean' };

const USER_ATTRIBUTES: Attribute[] = [
  {
    name: 'userName',
    description: "The feed's name for the person, which may be an address.",
    required: true,
    uniqueness: 'server',
  },
  {
    name: 'name',
    description: "The person's name.",
    required: true,
    subAttributes: [
      { name: 'givenName', description: 'The first name.', required: true },
      { name: 'familyName', description: 'The last name.', required: true },
      { name: 'formatted', description: 'Both names. It is read only when a new user lacks one.' },
    ],
  },
  { name: 'displayName', description: 'Both names. It is read only when a new user lacks one.' },
  { name: 'active', description: 'False while the account is locked.', type: 'boolean' },
  {
    name: 'emails',
    description: 'One is kept: the primary one, or else the one for work, or else the first.',
    multiValued: true,
    required: true,
    subAttributes: [
      { name: 'value', description: 'The email address.', uniqueness: 'server' },
      TYPE,
      PRIMARY,
    ],
  },
  {
    name: 'phoneNumbers',
    description: 'The one for work is kept.',
    multiValued: true,
    subAttributes: [{ name: 'value', description: 'The phone number.' }, TYPE, PRIMARY],
  },
  {
    name: 'addresses',
    description: 'The one for work is kept.',
    multiValued: true,
    subAttributes: [
      { name: 'streetAddress', description: 'The street address.' },
      { name: 'locality', description: 'The city.' },
      { name: 'region', description: 'The state.' },
      { name: 'postalCode', description: 'The postal code.' },
      { name: 'country', description: 'The country.' },
      TYPE,
      PRIMARY,
    ],
  },
];

export const USER: ResourceType = {
  name: 'User',
  schema: { id: USER_SCHEMA, name: 'User', description: "A person's account.", attributes: USER_ATTRIBUTES },
  extensions: [
    {
      id: ENTERPRISE_SCHEMA,
      name: 'EnterpriseUser',
      description: 'Where the person works.',
      attributes: [{ name: 'organization', description: 'The company.' }],
    },
  ],
  passedOver: [
    'nickName',
    'profileUrl',
    'title',
    'userType',
    'preferredLanguage',
    'locale',
    'timezone',
    'password',
    'ims',
    'photos',
    'entitlements',
    'roles',
    'x509Certificates',
    'employeeNumber',
    'costCenter',
    'division',
    'department',
    'manager',
  ],
  readOnly: ['id', 'meta', 'schemas', 'groups'],
};

export const MEMBERS: Attribute = {
  name: 'members',
  description: 'The people in the group, whatever their role.',
  multiValued: true,
  subAttributes: [
    { name: 'value', description: "The user's id.", caseExact: true, mutability: 'immutable' },
    { name: 'display', description: "The person's name.", mutability: 'readOnly' },
    { name: 'type', description: 'Always "User".', mutability: 'immutable' },
  ],
};

export const GROUP: ResourceType = {
  name: 'Group',
  schema: {
    id: GROUP_SCHEMA,
    name: 'Group',
    description: 'A user group.',
    attributes: [
      { name: 'displayName', description: "The group's name.", required: true, uniqueness: 'server' },
      MEMBERS,
    ],
  },
  extensions: [],
  passedOver: ['description'],
  readOnly: ['id', 'meta', 'schemas'],
};

export const schemasOf = ({ schema, extensions }: ResourceType): Schema[] => [schema, ...extensions];

/** A path may begin with its schema's URN. No two of a type's schemas share a name, so the URN adds nothing. */
export function withoutSchema(type: ResourceType, path: string): string {
  const schema = schemasOf(type).find(({ id }) => path.toLowerCase().startsWith(`${id.toLowerCase()}:`));
  return schema ? path.slice(schema.id.length + 1) : path;
}
