# Installing takes two passes, so that detection is written once, in Python. The first asks and writes
# nothing. Its task detects the project, then runs the second pass in a temporary folder, with
# `harness_ready` set and with what was detected as `proposals`.
_min_copier_version: "9.19.1"
# The first pass excludes everything, and a small folder is quicker to walk.
_subdirectory: "{{ 'template' if harness_ready else 'scaffolder/fragments/config' }}"
_exclude:
  - "{% if _copier_operation == 'copy' and 'harness_ready' not in _copier_conf.data %}*{% endif %}"
  - __pycache__
  # Most of the files, and Copier would start git for each. The tasks write them.
  - /.claude/hooks/runtime
  - |-
    {% for path in kept_paths %}/{{ path | regex_replace('([][*?\\\\])', '\\\\\\1') }}
    {% endfor %}

_tasks:
  - command:
      - "{{ _copier_python }}"
      - -I
      - "{{ _copier_conf.src_path }}/scaffolder/task.py"
      - install
      - "{{ _copier_conf.dst_path }}"
      - "{{ _src_path | regex_replace('(https?://)[^/]*@', '\\\\1') | regex_replace('(://[^?]*)[?].*', '\\\\1') }}"
      - "{{ dict(_copier_conf.data) | to_json }}"
      - "{{ 'defaults' if _copier_conf.defaults else 'ask' }}"
      - "{{ _copier_conf.answers_file }}"
    working_directory: "{{ '.' | realpath }}" # the destination may not exist yet
    when: "{{ _copier_operation == 'copy' and 'harness_ready' not in _copier_conf.data }}"
  - command:
      - "{{ _copier_python }}"
      - -I
      - "{{ _copier_conf.src_path }}/scaffolder/task.py"
      - vendor
      - "{{ kept_paths | to_json }}"
    when: "{{ _copier_operation == 'update' }}"

# Without a version these run on every update: once, and in the real project.
_migrations:
  - command:
      - "{{ _copier_python }}"
      - -I
      - "{{ _copier_conf.src_path }}/scaffolder/task.py"
      - "{{ _stage }}"
      - "{{ _copier_conf.answers_file }}"
      - "{{ dict(_copier_conf.data) | to_json }}"
    when: "{{ true }}"

_message_after_copy: >-
  {% if _copier_conf.pretend %}Nothing was written. `scaffolder init --dry-run` lists what would change.
  {% elif _copier_conf.skip_tasks %}Nothing was installed: the harness is installed by a task, so leave out --skip-tasks.
  {% endif %}

harness_ready:
  type: bool
  default: false
  ask: false

# The questions. An update asks none: change an answer with `-d KEY=VALUE`, or have it asked with `--ask KEY`.

project_type:
  type: str
  help: What kind of project is this?
  choices: "{{ ['java', 'kotlin', 'nextjs', 'react', 'node-api', 'node', 'python', 'rust', 'go', 'shell', 'other'] if harness_ready else [] }}"
  default: other
  ask: &installing "{{ 'harness_ready' in _copier_conf.data }}"

jvm:
  type: bool
  default: "{{ project_type in ('java', 'kotlin') }}"
  when: false

proposed:
  type: json
  default: "{{ (proposals | default({})).get(project_type, {}) | to_json }}"
  when: false

build_tool:
  type: str
  help: Which build tool?
  choices: "{{ [['Gradle', 'gradle'], ['Maven', 'maven'], ['another', '']] if harness_ready else [] }}"
  default: "{{ proposed.build_tool if proposed.found or not jvm else 'gradle' }}"
  ask: &no_build_yet "{{ 'harness_ready' in _copier_conf.data and jvm and not proposed.found }}"

database:
  type: str
  help: Which database?
  choices: "{{ [['PostgreSQL', 'postgresql'], ['MySQL', 'mysql'], ['MariaDB', 'mariadb'], ['Oracle', 'oracle'], ['SQL Server', 'sqlserver'], ['MongoDB', 'mongodb'], ['SQLite', 'sqlite'], ['H2', 'h2'], ['none', '']] if harness_ready else [] }}"
  default: "{{ proposed.database }}"
  ask: *no_build_yet

postgres_mcp:
  type: bool
  help: Give the agent read-only access to the PostgreSQL schema (MCP, needs Node)?
  default: "{{ database == 'postgresql' }}"
  ask: "{{ 'harness_ready' in _copier_conf.data and database == 'postgresql' }}"

migration_tool:
  type: str
  help: Which tool migrates the database?
  choices: "{{ [['Flyway', 'flyway'], ['Liquibase', 'liquibase'], ['none', '']] if harness_ready else [] }}"
  default: "{{ proposed.migration_tool if database not in ('', 'mongodb') or proposed.found else '' }}"
  ask: *no_build_yet

base_package:
  type: str
  help: Which package holds the project's code? The DDD markers go in its shared.ddd.
  default: "{{ proposed.base_package }}"
  ask: "{{ 'harness_ready' in _copier_conf.data and jvm }}"
  validator: >-
    {% set keywords = '_ abstract assert boolean break byte case catch char class const continue default do
    double else enum extends false final finally float for goto if implements import instanceof int interface
    long native new null package private protected public return short static strictfp super switch
    synchronized this throw throws transient true try void volatile while'.split() %}
    {% for part in (base_package.split('.') if harness_ready and base_package else [])
    if part in keywords or not part.isidentifier() %}{% if loop.first %}
    '{{ base_package }}' is not a package name: {% if part in keywords %}'{{ part }}' is a Java keyword.
    {%- elif not part %}it has an empty part.
    {%- else %}'{{ part }}' must start with a letter and hold only letters, digits and underscores.
    {%- endif %}{% endif %}{% endfor %}

starter:
  type: bool
  default: "{{ jvm and proposed.get('empty', false) and build_tool != '' }}"
  ask: false
  validator: "{% if starter and proposed and not (jvm and proposed.empty and build_tool) %}the starter is for an empty folder, in Java or Kotlin, with Gradle or Maven.{% endif %}"

verify:
  type: str
  help: Which command proves that a change works (build, tests, lint)?
  default: "{{ proposed.verify if proposed.found or not jvm else {'gradle': './gradlew check', 'maven': './mvnw verify'}[build_tool] }}"
  ask: *installing

memo:
  type: bool
  help: Keep a memo of status and decisions, for long work and agent teams?
  default: false
  ask: *installing

github_workflows:
  type: bool
  help: Add GitHub workflows that check pull requests and propose updates of the harness?
  default: false
  ask: *installing

# What was detected. It is stored, so that an update renders the same text wherever it runs.

project_name: { type: str, ask: false, default: "{{ proposed.project_name }}" }
commands: { type: yaml, ask: false, default: "{{ proposed.get('commands', []) | to_json(ensure_ascii=false) }}" }
language:
  type: str
  ask: false
  choices: "{{ ['java', 'kotlin'] if harness_ready and jvm else [] }}"
  default: "{{ proposed.language or (project_type if jvm else '') }}"
build_file: { type: str, ask: false, default: "{{ proposed.build_file }}" }
build_dsl: { type: str, ask: false, default: "{{ proposed.build_dsl }}" }
java_version: { type: str, ask: false, default: "{{ proposed.java_version }}" }
kotlin_version: { type: str, ask: false, default: "{{ proposed.kotlin_version }}" }
spring_boot_version: { type: str, ask: false, default: "{{ proposed.spring_boot_version }}" }
stack:
  type: yaml
  ask: false
  default: >-
    {% if jvm and not proposed.found -%}
    {{ ((['Kotlin'] if language == 'kotlin' else []) + ['Java ' ~ java_version, ('Spring Boot ' ~ spring_boot_version) | trim]) | to_json }}
    {%- else %}{{ proposed.get('stack', []) | to_json(ensure_ascii=false) }}{% endif %}
jpa: { type: bool, ask: false, default: "{{ proposed.get('jpa', starter and database not in ('', 'mongodb')) }}" }
migration_folder:
  type: str
  ask: false
  default: "{{ proposed.migration_folder if proposed.found else {'flyway': 'src/main/resources/db/migration', 'liquibase': 'src/main/resources/db/changelog'}[migration_tool] }}"
source_folder:
  type: str
  ask: false
  default: "{{ proposed.source_folder or ('src/main/' ~ language if jvm else '') }}"
  validator: >-
    {% if harness_ready and jvm and (not source_folder or source_folder.startswith('/') or ':' in source_folder
    or '..' in source_folder.split('/')) %}'{{ source_folder }}' is not a folder inside the project.{% endif %}
indent: { type: str, ask: false, default: "{{ proposed.indent or '    ' }}" }
marker_copies: { type: yaml, ask: false, default: "{{ proposed.get('marker_copies', []) | to_json(ensure_ascii=false) }}" }
licence_header: { type: str, ask: false, default: "{{ proposed.licence_header }}" }

# The ArchUnit gate. It is off where adding it could turn the build red.

archunit:
  type: bool
  ask: false
  default: "{{ proposed.get('archunit', starter) }}"
  validator: "{% if archunit and not (jvm and build_tool) %}the ArchUnit gate needs a Gradle or Maven build.{% endif %}"
archunit_module: { type: str, ask: false, default: "{{ proposed.archunit_module }}" }
archunit_runner:
  type: str
  ask: false
  choices: "{{ ['jupiter', 'junit4', 'testng'] if harness_ready else [] }}"
  default: "{{ proposed.archunit_runner or 'jupiter' }}"
archunit_run: { type: str, ask: false, default: "{{ proposed.get('gate_commands', {})[build_tool] }}" }
test_folder:
  type: str
  ask: false
  default: "{{ proposed.test_folder or ('src/test/java' if jvm else '') }}"
  validator: >-
    {% if archunit and (not test_folder or test_folder.startswith('/') or ':' in test_folder
    or '..' in test_folder.split('/')) %}'{{ test_folder }}' is not a folder inside the project.{% endif %}

# Files and folders of the project's own that lie where the template has one. They are never written.
kept_paths: { type: yaml, ask: false, default: "[]" }

# Derived from the answers alone, and not stored.

spring_boot:
  type: bool
  default: "{{ jvm and (spring_boot_version != '' or 'Spring Boot' in stack) }}"
  when: false
markers_package:
  type: str
  default: "{{ base_package ~ '.' if base_package }}shared.ddd"
  when: false
marker_homes:
  type: json
  default: "{{ (([{'language': language, 'folder': source_folder}] + marker_copies) if jvm else []) | to_json }}"
  when: false
java_markers:
  type: json
  default: >-
    [{% for home in marker_homes | unique(attribute='folder') if home.language == 'java' -%}
    {{ (home.folder ~ '/' ~ markers_package.replace('.', '/')) | to_json }}{{ ',' if not loop.last }}{% endfor %}]
  when: false
kotlin_markers:
  type: json
  default: >-
    [{% for home in marker_homes | unique(attribute='folder') if home.language == 'kotlin' -%}
    {{ (home.folder ~ '/' ~ markers_package.replace('.', '/')) | to_json }}{{ ',' if not loop.last }}{% endfor %}]
  when: false
kotlin_markers_package:
  type: str
  default: "{{ markers_package | regex_replace('\\\\b(as|fun|in|is|object|typealias|typeof|val|var|when)\\\\b', '`\\\\1`') }}"
  when: false
java_preamble:
  type: str
  default: "{{ licence_header ~ '\n' if licence_header }}"
  when: false
archunit_package:
  type: str
  default: "{{ base_package ~ '.' if base_package }}architecture"
  when: false
archunit_path:
  type: str
  default: "{{ test_folder ~ '/' ~ archunit_package.replace('.', '/') if archunit }}"
  when: false
archunit_command:
  type: str
  default: "{{ archunit_run if archunit }}"
  when: false
