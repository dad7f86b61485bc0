export const SERVICES = [
  'artifactory',
  'bitbucket',
  'confluence',
  'jenkins',
  'jira',
  'jsm',
  'sonarqube',
  'repository',
] as const;
export type Service = (typeof SERVICES)[number];
