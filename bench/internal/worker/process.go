package worker

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
)

// Process is the harness's end of a worker.
type Process struct {
	cmd     *exec.Cmd
	input   io.WriteCloser
	replies *json.Decoder
}

func start(cmd *exec.Cmd) (*Process, error) {
	cmd.Stderr = os.Stderr
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &Process{cmd: cmd, input: input, replies: json.NewDecoder(output)}, nil
}

// Ask sends a request and waits for the reply.
func (p *Process) Ask(request Request) (Reply, error) {
	var reply Reply
	err := json.NewEncoder(p.input).Encode(request)
	if err == nil {
		err = p.replies.Decode(&reply)
	}
	if err != nil {
		return Reply{}, fmt.Errorf("its process stopped answering: %w", err)
	}
	if reply.Error != "" {
		return Reply{}, errors.New(reply.Error)
	}
	return reply, nil
}

// Close ends the worker, and waits for it.
func (p *Process) Close() error { return errors.Join(p.input.Close(), p.cmd.Wait()) }
