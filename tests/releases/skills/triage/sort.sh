#!/bin/sh
sort -n "$@"
