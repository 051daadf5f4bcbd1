/** The ops-room wall: its boards, its windows, and its preview in the console. */
package dev.pcmconsole.app.view.wall;
