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
