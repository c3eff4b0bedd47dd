-- The file project.sqlite. docs/projects.md describes each table and view.

-- One row. The languages are unset until the first parallel text arrives.
CREATE TABLE project (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  source_language TEXT,
  target_language TEXT,
  tokenized INTEGER NOT NULL DEFAULT 0,
  settings TEXT NOT NULL DEFAULT '{}', -- JSON: the training settings that were asked for
  training TEXT, -- JSON: the corpora and settings of the last finished training
  default_system TEXT REFERENCES systems (name) ON DELETE SET NULL
) STRICT;

-- Ids are never reused, because caches are keyed by them.
CREATE TABLE corpora (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  label TEXT, -- as given with --label
  kind TEXT NOT NULL CHECK (kind IN ('human', 'dictionary', 'automatic', 'monolingual', 'dev', 'analysed')),
  content_hash TEXT UNIQUE, -- SHA-256 of the text as imported
  aligned INTEGER NOT NULL DEFAULT 0, -- it came with word alignments
  revision INTEGER NOT NULL DEFAULT 0 -- rises with every later change, which makes its caches stale
) STRICT;
CREATE INDEX corpora_by_name ON corpora (name);

CREATE TABLE documents (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  corpus_id INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
  name TEXT NOT NULL,
  genre TEXT, -- as marked in the input
  is_window INTEGER NOT NULL DEFAULT 0, -- neighbouring lines, not a whole marked document
  part INTEGER NOT NULL DEFAULT 1, -- above 1 in the further windows of a very long document
  held_out INTEGER NOT NULL DEFAULT 0, -- tuned on, with models that lack it; all other models learn from it
  segments INTEGER NOT NULL DEFAULT 0, -- those that are not skipped
  skipped INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX documents_by_corpus ON documents (corpus_id, name);

CREATE TABLE segments (
  id INTEGER PRIMARY KEY,
  document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  line INTEGER NOT NULL, -- in the imported file, from 1
  source TEXT NOT NULL, -- empty in monolingual text
  target TEXT NOT NULL,
  skipped TEXT -- why training passes over it: 'empty' or 'long'
) STRICT;
CREATE INDEX segments_by_document ON segments (document_id);

-- What each corpus of human pairs means to the translation memory. A match in a `bulk` corpus may be chance. At most
-- one corpus is `learning`: it takes the pairs of `learnPairs`, and becomes `learnt` when a training starts.
CREATE TABLE memories (
  corpus_id INTEGER PRIMARY KEY REFERENCES corpora ON DELETE CASCADE,
  origin TEXT NOT NULL CHECK (origin IN ('confirmed', 'bulk', 'learning', 'learnt')),
  imported_after INTEGER NOT NULL -- the last segment before its import, which may have brought several corpora
) STRICT;

-- What a file said of a pair beyond its two lines of text.
CREATE TABLE deliveries (
  segment_id INTEGER PRIMARY KEY REFERENCES segments ON DELETE CASCADE,
  key TEXT,
  context TEXT,
  plural_count REAL, -- the least count that takes this plural form
  contents TEXT -- JSON: the source and target with their tags and line breaks; unused once the segment is edited
) STRICT;

-- Links that came with the text, in Pharaoh format. They count the words between spaces: those of the two token
-- columns where these are set, or else those of the segment.
CREATE TABLE supplied_alignments (
  segment_id INTEGER PRIMARY KEY REFERENCES segments ON DELETE CASCADE,
  links TEXT NOT NULL,
  source_tokens TEXT,
  target_tokens TEXT
) STRICT;

-- The links of the last training. They count prepared tokens, which `export-corpus --aligned` writes out.
CREATE TABLE alignments (
  segment_id INTEGER PRIMARY KEY REFERENCES segments ON DELETE CASCADE,
  links TEXT NOT NULL
) STRICT;

-- Counts. Those of pronouns are NULL in a language that has no pronoun list.
CREATE TABLE signals (
  document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  side TEXT NOT NULL CHECK (side IN ('source', 'target')),
  tokens INTEGER NOT NULL,
  exclamation INTEGER,
  question INTEGER,
  repeated_punctuation INTEGER,
  emoticon INTEGER,
  number INTEGER,
  first_person INTEGER,
  second_person INTEGER,
  PRIMARY KEY (document_id, side)
) STRICT, WITHOUT ROWID;

CREATE TABLE topics (
  document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  side TEXT NOT NULL CHECK (side IN ('source', 'target')),
  proportions TEXT NOT NULL, -- JSON: one share for each topic
  PRIMARY KEY (document_id, side)
) STRICT;

CREATE TABLE topic_words (
  side TEXT NOT NULL CHECK (side IN ('source', 'target')),
  topic INTEGER NOT NULL, -- from 0
  words TEXT NOT NULL,
  PRIMARY KEY (side, topic)
) STRICT, WITHOUT ROWID;

-- What the tagger found.
CREATE TABLE genres (
  document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  genre TEXT NOT NULL,
  confidence REAL NOT NULL
) STRICT;

CREATE TABLE systems (
  name TEXT PRIMARY KEY,
  method TEXT NOT NULL,
  recipe TEXT NOT NULL, -- JSON
  weights TEXT NOT NULL -- JSON: a list of numbers for each feature
) STRICT;

INSERT INTO project (id) VALUES (1);

CREATE TRIGGER document_changed AFTER UPDATE OF genre, held_out, segments ON documents BEGIN
  UPDATE corpora SET revision = revision + 1 WHERE id = new.corpus_id;
END;

CREATE TRIGGER document_deleted AFTER DELETE ON documents BEGIN
  UPDATE corpora SET revision = revision + 1 WHERE id = old.corpus_id;
END;

CREATE TRIGGER segment_changed AFTER UPDATE OF source, target, skipped ON segments BEGIN
  UPDATE documents
  SET segments = segments + (new.skipped IS NULL) - (old.skipped IS NULL),
    skipped = skipped + (old.skipped IS NULL) - (new.skipped IS NULL)
  WHERE id = new.document_id;
END;

CREATE TRIGGER segment_deleted AFTER DELETE ON segments BEGIN
  UPDATE documents
  SET segments = segments - (old.skipped IS NULL), skipped = skipped - (old.skipped IS NOT NULL)
  WHERE id = old.document_id;
END;

CREATE VIEW corpus_overview AS
SELECT c.id, c.name, c.label, c.kind, c.aligned,
  count(*) FILTER (WHERE d.part = 1) AS documents,
  coalesce(sum(d.segments), 0) AS segments,
  coalesce(sum(d.skipped), 0) AS skipped,
  coalesce(sum(d.segments * d.held_out), 0) AS held_out
FROM corpora c LEFT JOIN documents d ON d.corpus_id = c.id
GROUP BY c.id;

CREATE VIEW document_overview AS
SELECT d.id, d.corpus_id, c.name AS corpus, iif(d.held_out, 'dev', c.kind) AS kind, d.name AS document, d.part,
  coalesce(c.label, d.genre, c.name) AS label, d.genre, g.genre AS tagged_genre, g.confidence,
  d.is_window, d.segments, d.skipped
FROM documents d JOIN corpora c ON c.id = d.corpus_id LEFT JOIN genres g ON g.document_id = d.id;

CREATE VIEW pairs AS
SELECT s.id, d.corpus, d.kind, d.label, d.document, d.genre, s.line, s.source, s.target, s.skipped, a.links
FROM segments s JOIN document_overview d ON d.id = s.document_id LEFT JOIN alignments a ON a.segment_id = s.id;

-- Per 1,000 tokens.
CREATE VIEW signal_rates AS
SELECT d.id, d.corpus, d.label, d.document, s.side, s.tokens,
  1e3 * s.exclamation / s.tokens AS exclamation,
  1e3 * s.question / s.tokens AS question,
  1e3 * s.repeated_punctuation / s.tokens AS repeated_punctuation,
  1e3 * s.emoticon / s.tokens AS emoticon,
  1e3 * s.number / s.tokens AS number,
  1e3 * s.first_person / s.tokens AS first_person,
  1e3 * s.second_person / s.tokens AS second_person
FROM signals s JOIN document_overview d ON d.id = s.document_id;

CREATE VIEW document_topics AS
SELECT d.id, d.corpus, d.label, d.document, t.side, share.key AS topic, share.value AS proportion, w.words
FROM topics t JOIN document_overview d ON d.id = t.document_id JOIN json_each(t.proportions) share
LEFT JOIN topic_words w ON w.side = t.side AND w.topic = share.key;

CREATE VIEW system_weights AS
SELECT s.name AS system, s.method, feature.key AS feature, weight.key AS position, weight.value AS weight
FROM systems s JOIN json_each(s.weights) feature JOIN json_each(feature.value) weight;
