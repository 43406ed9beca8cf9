package results

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/broadphase/internal/class/attempts"
	"example.com/broadphase/internal/class/roster"
)

// A Store is an index of results.json. The zero value is an empty class.
type Store struct {
	Header
	Submissions []roster.SubmissionIdentity // the element at index i has ID i+1

	path         string
	recordRanges []byteRange // each submission record's byte range in the file
}

type byteRange struct{ start, end int64 }

// OpenStore indexes the results in directory. The error wraps [fs.ErrNotExist] if there are none.
func OpenStore(directory string) (*Store, error) {
	s := &Store{path: filepath.Join(directory, FileName)}
	file, err := os.Open(s.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoder := json.NewDecoder(file)
	if err = s.readHeader(decoder); err == nil {
		err = s.indexRecords(decoder)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.path, err)
	}
	return s, nil
}

// readHeader reads the fields before the list of submissions, which comes last.
func (s *Store) readHeader(decoder *json.Decoder) error {
	fields := map[string]json.RawMessage{}
	_, err := decoder.Token() // the opening brace
	for err == nil {
		var key json.Token
		if key, err = decoder.Token(); err != nil || key == "submissions" || key == "students" && s.FormatVersion < 3 {
			break
		}
		var value json.RawMessage
		if err = decoder.Decode(&value); err == nil && key == "format" {
			err = json.Unmarshal(value, &s.FormatVersion)
		}
		fields[fmt.Sprint(key)] = value
	}
	if s.FormatVersion > FormatVersion {
		return fmt.Errorf("it has format %d, and this program reads up to %d: use a newer copy of the course", s.FormatVersion, FormatVersion)
	}
	text, _ := json.Marshal(fields) // every value has just been decoded
	return cmp.Or(err, json.Unmarshal(text, &s.Header))
}

func (s *Store) indexRecords(decoder *json.Decoder) error {
	if _, err := decoder.Token(); err != nil { // the opening bracket
		return err
	}
	for decoder.More() {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return err
		}
		var identity roster.SubmissionIdentity
		var err error
		if s.FormatVersion < 3 {
			identity, err = s.migrateIdentity(raw)
		} else {
			err = json.Unmarshal(raw, &identity)
		}
		if err != nil {
			return err
		}
		if end := decoder.InputOffset(); identity.ID != 0 {
			s.Submissions, s.recordRanges = append(s.Submissions, identity), append(s.recordRanges, byteRange{end - int64(len(raw)), end})
		}
	}
	_, err := decoder.Token() // the closing bracket, which a truncated file lacks
	return err
}

// LoadHistory reads the attempt history of submissionID. The history is empty if submissionID is not stored.
func (s *Store) LoadHistory(submissionID int) (history attempts.History, err error) {
	if submissionID < 1 || submissionID > len(s.recordRanges) {
		return history, nil
	}
	file, err := os.Open(s.path)
	if err != nil {
		return history, err
	}
	defer file.Close()
	r := s.recordRanges[submissionID-1]
	raw := make([]byte, r.end-r.start)
	if _, err := file.ReadAt(raw, r.start); err != nil {
		return history, err
	}
	if s.FormatVersion < 3 {
		return s.migrateHistory(raw)
	}
	err = json.Unmarshal(raw, &history)
	return history, err
}

// WriteStore writes header and recordCount submissions. getRecord returns the JSON of the [SubmissionRecord] at
// index, so only one record is in memory at a time.
func WriteStore(w io.Writer, header Header, recordCount int, getRecord func(index int) ([]byte, error)) error {
	header.FormatVersion = FormatVersion
	text, err := json.Marshal(header)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, `%s,"submissions":[`, bytes.TrimSuffix(text, []byte("}"))); err != nil {
		return err
	}
	separator := "\n"
	for i := range recordCount {
		record, err := getRecord(i)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(w, "%s%s", separator, record); err != nil {
			return err
		}
		separator = ",\n"
	}
	_, err = io.WriteString(w, "\n]}\n")
	return err
}
