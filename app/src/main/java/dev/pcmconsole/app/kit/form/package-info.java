/** Forms whose fields check themselves as they are typed in. */
package dev.pcmconsole.app.kit.form;
