// Ballast is the command line of the Ballast physics plugin. Run it with no arguments for a list of commands.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
)

// A command is one subcommand, in a file of its own.
type command struct {
	name      string
	arguments string
	summary   string
	// declare adds the command's flags, and returns the function to run once they are parsed.
	declare func(flags *flag.FlagSet) action
}

type action func(args []string, stdout io.Writer) error

func commands() []command {
	return []command{
		inspectCommand(),
		diffCommand(),
		signalCommand(),
	}
}

// usageError is a mistake in the arguments.
type usageError string

func (e usageError) Error() string { return string(e) }

// exitError ends a command with a status of its own, and a message if it has one.
type exitError struct {
	status int
	cause  error
}

func (e exitError) Error() string { return fmt.Sprint(e.cause) }

const (
	exitOK = iota
	exitFailure
	exitUsage
)

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		listCommands(stderr)
		return exitUsage
	}
	for _, c := range commands() {
		if c.name == args[0] {
			return c.run(args[1:], stdout, stderr)
		}
	}
	switch args[0] {
	case "help", "-h", "-help", "--help":
		listCommands(stdout)
		return exitOK
	}
	_, _ = fmt.Fprintf(stderr, "ballast: unknown command %q\n", args[0])
	listCommands(stderr)
	return exitUsage
}

func listCommands(out io.Writer) {
	list := "Usage: ballast COMMAND [-h] ...\n\nCommands:\n"
	for _, c := range commands() {
		list += fmt.Sprintf("  %-9s %s\n", c.name, c.summary)
	}
	_, _ = io.WriteString(out, list)
}

func (c command) run(args []string, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {
		_, _ = fmt.Fprintf(stderr, "Usage: ballast %s %s\n\n", c.name, c.arguments)
		flags.PrintDefaults()
	}
	act := c.declare(flags)

	args, err := parseAnywhere(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		return exitOK
	}
	if err != nil {
		return exitUsage // flags has said why
	}
	if err = act(args, stdout); err == nil {
		return exitOK
	}
	exit := exitError{exitFailure, err}
	if errors.As(err, &exit); exit.cause != nil {
		_, _ = fmt.Fprintln(stderr, exit.cause)
	}
	if errors.As(err, new(usageError)) {
		flags.Usage()
		return exitUsage
	}
	return exit.status
}

// parseAnywhere accepts flags after the other arguments as well as before them, and returns those others.
func parseAnywhere(flags *flag.FlagSet, args []string) ([]string, error) {
	var others []string
	for {
		if err := flags.Parse(args); err != nil || flags.NArg() == 0 {
			return others, err
		}
		others, args = append(others, flags.Arg(0)), flags.Args()[1:]
	}
}
