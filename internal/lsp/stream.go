package lsp

import (
	"context"
	"encoding/json"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

func newConn(in io.Reader, out io.Writer) jsonrpc2.Conn {
	return jsonrpc2.NewConn(newStream(in, out), jsonrpc2.WithCodec(codec{}))
}

// stream answers a frame that holds no message with an error, where jsonrpc2 would hang up.
type stream struct {
	jsonrpc2.Stream
	// frames is the same stream. The connection would read from it directly, were it embedded.
	frames frameReader
}

type frameReader interface {
	ReadFrame(context.Context) ([]byte, int64, error)
}

func newStream(in io.Reader, out io.Writer) stream {
	framed := jsonrpc2.NewHeaderStream(struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), out})
	return stream{framed, framed.(frameReader)}
}

func (s stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		frame, size, err := s.frames.ReadFrame(ctx)
		if err != nil {
			return nil, 0, err
		}
		fault := jsonrpc2.ErrParse
		// DecodeMessage does not look inside the parameters.
		if json.Valid(frame) {
			if message, err := jsonrpc2.DecodeMessage(frame); err == nil {
				return message, size, nil
			}
			fault = jsonrpc2.ErrInvalidRequest
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, fault)); err != nil {
			return nil, 0, err
		}
	}
}

// codec knows the protocol's union types, which the default one does not.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// encode is for the protocol's own types, whose encoding cannot fail.
func encode(v any) protocol.LSPAny {
	data, _ := protocol.Marshal(v)
	return data
}
